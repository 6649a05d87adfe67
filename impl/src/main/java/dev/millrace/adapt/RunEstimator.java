package dev.millrace.adapt;

/**
 * Says what to expect of the queued tasks, which the pool has not seen run. Workers in long tasks
 * may mean that everything has become slow, or only that a few slow tasks came together, with quick
 * ones behind them. To refuse a task on the first reading would be a guess. So it expects no more
 * than past runs vouch for, until a wait that was <i>measured</i> shows that the slowness lasts.
 *
 * <p>It has no clock, and one thread at a time may use it. The constants were chosen on the loads
 * of {@code SheddingTest} and {@code PredictionTest}.
 */
final class RunEstimator {
  /** The history reaches back for about so many bounds. */
  private static final int BOUNDS_REMEMBERED = 4;

  private static final int MANY_WORKERS = 8;

  /** The last few runs are slow if they take this many times as long as those before. */
  private static final double SLOWER = 1.5;

  /** A wait of up to so many runs is no news, in a pool that often has such runs. */
  private static final int RUNS_TO_EXPLAIN = 4;

  /** The slowness is over once the wait has fallen to one part in so many of what showed it. */
  private static final int FALL_TO_RECOVER = 4;

  /** A wait of up to one part in so many of the bound is no backlog. */
  private static final int NO_BACKLOG = 16;

  private final RunTimeAverage recent = new RunTimeAverage();
  private final RunHistory history = new RunHistory();
  private boolean slownessLasts;

  /** From before the present backlog, whose own runs must not explain it. */
  private double usualRunInProgress = Double.POSITIVE_INFINITY;

  /** Adds a run that ended at {@code end}, under a bound on the wait. */
  void add(long run, long end, long bound) {
    recent.add(run, end, bound);
    history.add(run, end, (double) BOUNDS_REMEMBERED * bound);
  }

  /** Returns the outlook, given how long the oldest queued task has waited. */
  WaitForecast.Outlook outlook(long measuredWait, int workers, long bound) {
    if (measuredWait <= bound / NO_BACKLOG) {
      usualRunInProgress = history.runInProgress();
    }
    double proof = waitThatProvesSlowness(workers, bound);
    slownessLasts = measuredWait > (slownessLasts ? proof / FALL_TO_RECOVER : proof);
    long run = recent.nanos();
    return new WaitForecast.Outlook(
        run, slownessLasts ? run : Math.min(run, history.leastMean()), slownessLasts, measuredWait);
  }

  /**
   * A wait of the whole bound always does. Half does if many workers are slow at once, and a
   * quarter if slow tasks have also begun to end. To wait longer would fill the queue with tasks
   * that start too late.
   */
  private double waitThatProvesSlowness(int workers, long bound) {
    if (workers < MANY_WORKERS) {
      return bound;
    }
    double least = recent.nanos() > SLOWER * history.leastMean() ? bound / 4.0 : bound / 2.0;
    return Math.min((double) bound, Math.max(least, RUNS_TO_EXPLAIN * usualRunInProgress));
  }
}
