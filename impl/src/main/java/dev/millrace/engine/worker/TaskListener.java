package dev.millrace.engine.worker;

import dev.millrace.policy.PoolLimits;
import java.util.function.Consumer;

/** What the engine reports to monitoring, whose package lies above this one. */
public interface TaskListener {
  /** Stands for a time that was not read. */
  long NO_TIME = Long.MIN_VALUE;

  /**
   * Runs a queue's entry on the calling worker, and may time it.
   *
   * @param lastEnd when this worker's last task ended, if all that it has done since is to take
   *     this one; that saves a reading of the clock
   * @param clock shows other threads how long the task has run
   * @return when this task ended, if it was timed
   */
  long run(Runnable entry, long lastEnd, TaskClock clock);

  /**
   * Returns what to call when a task throws. Futures keep it, so it must not refer to their pool.
   */
  Consumer<Throwable> failures();

  /** Counts a task that was rejected. */
  void rejected();

  /**
   * Reports a change of limits, which may have left them as they were.
   *
   * @param bySetter whether it came through one of the JDK's methods, and not through {@code
   *     resize}
   */
  void limitsChanged(PoolLimits before, PoolLimits after, boolean bySetter);

  /** Runs once, after the pool's own {@code terminated} hook. */
  void terminated();
}
