package dev.millrace.bench.run;

/** Receives the progress of a run. */
public interface RunListener {
  /** Called before each fork. */
  void starting(PlannedFork planned);

  /** Called when other programs are using the machine at the start of a round. */
  void busy(int round);

  /** Called when a fork gave no result, with what JMH printed. */
  void failed(Failure failure, String output);

  /** Called from another thread when the JVM is told to exit, once the forks have been killed. */
  void aborted();
}
