package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.TimeBounds;
import dev.millrace.engine.WorkQueue;
import dev.millrace.observe.HelperThread;
import dev.millrace.observe.PeriodicCheck;

/**
 * Drops the queued tasks that have expired. A worker checks each task too, but if the workers hang,
 * only this releases the callers and frees their places. A task leaves the queue once, so it either
 * expires or runs.
 */
final class ExpirySweep implements PeriodicCheck {
  /** A scan of the whole queue is followed by a pause that is so many times as long. */
  private static final int PAUSE_PER_SCAN = 10;

  /** A scan may have been slow only because of a callback. */
  private static final long LONGEST_PAUSE_NANOS = SECONDS.toNanos(1);

  /** Each sweep costs a thread. */
  private static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(5);

  private final Engine engine;
  private final TimeLimits limits;

  /** A cancel runs the future's callbacks. */
  private final HelperThread helper;

  /** Only the helper's job uses it. */
  private long nextScanAt = System.nanoTime();

  ExpirySweep(Engine engine, TimeLimits limits, HelperThread helper) {
    this.engine = engine;
    this.limits = limits;
    this.helper = helper;
  }

  @Override
  public long check(long now) {
    long bound = limits.bounds().expiry();
    if (bound != TimeBounds.OFF && !helper.isBusy() && isAnyOverdue()) {
      helper.start(this::sweep);
    }
    return Math.max(SHORTEST_TICK_NANOS, Steering.tickFor(bound));
  }

  private void sweep() {
    engine.dropQueued(WorkQueue.Scope.HEAD, limits::hasExpired, limits::expire);
    // Others may stand behind a task that must run or is more urgent, or in another stripe.
    long start = System.nanoTime();
    if (start - nextScanAt >= 0 && isAnyOverdue()) {
      engine.dropQueued(WorkQueue.Scope.WHOLE_QUEUE, limits::hasExpired, limits::expire);
      long end = System.nanoTime();
      nextScanAt = end + Math.min(LONGEST_PAUSE_NANOS, PAUSE_PER_SCAN * (end - start));
    }
  }

  private boolean isAnyOverdue() {
    return engine.heads().stream().anyMatch(limits::isOverdue);
  }
}
