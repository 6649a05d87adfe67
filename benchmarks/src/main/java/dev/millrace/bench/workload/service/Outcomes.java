package dev.millrace.bench.workload.service;

/**
 * What the callers of one phase saw. Each is counted once, and each wait begins at the caller's
 * planned arrival. It is part of a {@link Timeline}, and may change only as that may.
 *
 * @param answered those who had an answer in time, by the wait until their task started
 * @param refused those whose task was rejected or dropped, by the wait until they were told
 * @param late those whose task ran, but too late
 * @param untold those whose task was skipped, so that they never heard
 */
public record Outcomes(WaitCounts answered, WaitCounts refused, long late, long untold) {
  /** Checks the counts, since they are read from users' folders. */
  public Outcomes {
    if (late < 0 || untold < 0) {
      throw new IllegalArgumentException("a number of callers is negative");
    }
  }

  /** Returns how many callers arrived. */
  public long callers() {
    return answered.count() + refused.count() + late + untold;
  }

  /** Returns the callers of both, as of two rounds. */
  public Outcomes plus(Outcomes other) {
    return new Outcomes(
        answered.plus(other.answered),
        refused.plus(other.refused),
        late + other.late,
        untold + other.untold);
  }
}
