package dev.millrace.bench.run;

/** Hears how a run is going. */
public interface RunListener {
  /** Called before each fork, with how many of the plan's forks lie behind it. */
  void starting(Fork fork, int done);

  /** Called when a fork gave no result, with what JMH printed. */
  void failed(Failure failure, String output);

  /** Called from another thread when the JVM is told to exit, once the forks have been killed. */
  void aborted();
}
