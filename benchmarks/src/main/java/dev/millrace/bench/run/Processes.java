package dev.millrace.bench.run;

import java.util.List;

/** Ends child JVMs. */
final class Processes {
  private Processes() {}

  /** Kills a process and everything that it started, and waits for the process. */
  static void kill(Process process) {
    // Listed first, because orphans are nobody's descendants. A JVM that JMH starts in between
    // finds no JMH to connect to, and exits.
    List<ProcessHandle> descendants = process.descendants().toList();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
