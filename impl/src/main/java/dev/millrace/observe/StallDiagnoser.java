package dev.millrace.observe;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.observe.diagnosis.Diagnoser;
import dev.millrace.observe.diagnosis.PoolReading;
import java.util.Optional;

/**
 * Diagnoses a pool for its alarms. The ticker has other checks to make, and must not sleep between
 * two readings. So it keeps an earlier reading at hand. Only the ticker uses this.
 */
final class StallDiagnoser {
  private final Diagnoser diagnoser;

  // The newer is at most one period old, so the older is at least that.
  private PoolReading older;
  private PoolReading newer;

  StallDiagnoser(Diagnoser diagnoser) {
    this.diagnoser = diagnoser;
    this.newer = diagnoser.read();
    this.older = newer;
  }

  void watch(long now) {
    if (newer.runs().isEmpty() && diagnoser.isPoolBusy()) {
      // A reading from before the work began would say that no task has stayed, and none has
      // waited.
      newer = diagnoser.read();
      older = newer;
    } else if (now - newer.time() >= Diagnoser.WATCH_NANOS) {
      older = newer;
      newer = diagnoser.read();
    }
  }

  /** Returns nothing if the heap is full, since the alarm must be raised all the same. */
  Optional<Diagnosis> diagnose() {
    try {
      return Optional.of(diagnoser.diagnoseSince(older));
    } catch (OutOfMemoryError | RuntimeException failed) {
      return Optional.empty();
    }
  }
}
