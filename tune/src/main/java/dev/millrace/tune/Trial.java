package dev.millrace.tune;

import org.jspecify.annotations.Nullable;

/**
 * What a trial showed. The counts leave out its warm-up.
 *
 * @param plan what was tried
 * @param verdict what follows from it; if it is void, the figures mean nothing
 * @param tasks how many arrived
 * @param missed those that were late, rejected, failed or left unfinished
 * @param rejected those that found the queue full, or its wait too long
 * @param failed those that threw
 * @param overran those that ran for longer than the goal, with no waiting counted
 * @param p50Nanos the median from arrival to completion, of those that completed; else null
 * @param p99Nanos the 99th percentile of the same
 * @param busyCores the workers' CPU time over the time that the trial took
 * @param downstreamNanos the mean time of a call under the limit downstream; without a limit, 0
 * @param stuckThreads workers that were still in a task after being interrupted
 * @param firstFailure what the first task to fail threw, if any did
 */
record Trial(
    TrialPlan plan,
    Verdict verdict,
    int tasks,
    int missed,
    int rejected,
    int failed,
    int overran,
    @Nullable Long p50Nanos,
    @Nullable Long p99Nanos,
    double busyCores,
    double downstreamNanos,
    int stuckThreads,
    @Nullable String firstFailure) {

  enum Verdict {
    MET("met"),
    MISSED("missed"),
    /** Its tasks were in time, but only because it ended before the queue had grown. */
    FELL_BEHIND("fell behind"),
    VOID("void: the load generator could not keep its rate");

    final String label;

    Verdict(String label) {
      this.label = label;
    }
  }

  boolean met() {
    return verdict == Verdict.MET;
  }

  boolean isVoid() {
    return verdict == Verdict.VOID;
  }

  int threads() {
    return plan.sizing().maxThreads();
  }

  double rate() {
    return plan.traffic().rate();
  }

  double share(int count) {
    return (double) count / tasks;
  }

  boolean isTooMany(int count) {
    return share(count) > Goal.ALLOWED_MISSES;
  }

  Trial withStuckThreads(int stuck) {
    return new Trial(
        plan,
        verdict,
        tasks,
        missed,
        rejected,
        failed,
        overran,
        p50Nanos,
        p99Nanos,
        busyCores,
        downstreamNanos,
        stuck,
        firstFailure);
  }
}
