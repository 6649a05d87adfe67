package dev.millrace.observe.diagnosis;

import dev.millrace.monitor.Diagnosis;
import java.util.List;
import java.util.Optional;

/** Judges the virtual threads that wait on their carriers. */
final class PinningVerdicts {
  private PinningVerdicts() {}

  /** Adds them to another verdict, if there are any. */
  static Conclusion addTo(Conclusion found, Evidence seen) {
    return found.verdict() != Diagnosis.Verdict.PINNED && seen.count(WorkerSample::isPinned) > 0
        ? found.and(pinning(seen))
        : found;
  }

  /** The JVM has a carrier for each core, unless this property says otherwise. */
  private static int carriers() {
    return Integer.getInteger(
        "jdk.virtualThreadScheduler.parallelism", Runtime.getRuntime().availableProcessors());
  }

  static Optional<Conclusion> judge(Evidence seen) {
    if (2 * seen.count(WorkerSample::isPinned) < carriers()) {
      return Optional.empty();
    }
    return Optional.of(
        new Conclusion(
            Diagnosis.Verdict.PINNED,
            pinning(seen),
            "Do not wait inside a class initializer or a native call, nor inside synchronized before Java 24. A higher limit will not help."));
  }

  private static String pinning(Evidence seen) {
    List<WorkerSample> pinned = seen.workers().stream().filter(WorkerSample::isPinned).toList();
    return ("Pinned virtual threads hold "
            + pinned.size()
            + " of the JVM's "
            + Words.count(Math.max(pinned.size(), carriers()), "carrier"))
        + (" while they wait in " + Frames.describe(pinned.get(0).stack()) + ".");
  }
}
