package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.observe.PeriodicCheck;
import dev.millrace.task.Job;

/**
 * Drops the queued tasks that have expired. A worker checks each task too, but if the workers hang,
 * only this releases the callers and frees their places. A task leaves the queue once, so it either
 * expires or runs.
 */
final class ExpirySweep implements PeriodicCheck, Runnable {
  /** A scan of the whole queue is followed by a pause that is so many times as long. */
  private static final int PAUSE_PER_SCAN = 10;

  /** The same after a scan that found only tasks which must run late. */
  private static final int PAUSE_PER_VAIN_SCAN = 50;

  /** A scan may have been slow only because of a callback. */
  private static final long LONGEST_PAUSE_NANOS = SECONDS.toNanos(1);

  private final Engine engine;
  private final TimeLimits limits;

  private final Sweeps sweeps;

  /** Only the sweep uses it. */
  private long nextScanAt = System.nanoTime();

  /** Only the sweep writes it. */
  private volatile long lastDropAt = System.nanoTime() - LONGEST_PAUSE_NANOS;

  ExpirySweep(Engine engine, TimeLimits limits, Sweeps sweeps) {
    this.engine = engine;
    this.limits = limits;
    this.sweeps = sweeps;
  }

  @Override
  public long check(long now) {
    long bound = limits.bounds().expiry();
    if (bound == TimeBounds.OFF) {
      return IDLE;
    }
    long tick = Steering.tickFor(bound);
    if (!isAnyOverdue()) {
      return tick;
    }
    sweeps.startUnlessBusy();
    // A caller who waits for many futures in turn is now turning to the next.
    return now - lastDropAt < 2 * tick ? Steering.SHORTEST_TICK_NANOS : tick;
  }

  /** Sweeps, on a helper. */
  @Override
  public void run() {
    if (!isAnyOverdue()) {
      return;
    }
    engine.dropQueued(/* wholeQueue= */ false, limits::hasExpired, this::expire);
    // Others may stand behind a task that must run or is more urgent, or in another stripe.
    long start = System.nanoTime();
    if (start - nextScanAt >= 0 && isAnyOverdue()) {
      boolean found = engine.dropQueued(/* wholeQueue= */ true, limits::hasExpired, this::expire);
      long end = System.nanoTime();
      long pause = (found ? PAUSE_PER_SCAN : PAUSE_PER_VAIN_SCAN) * (end - start);
      nextScanAt = end + Math.min(LONGEST_PAUSE_NANOS, pause);
    }
  }

  private void expire(Job job) {
    lastDropAt = System.nanoTime();
    limits.expire(job);
  }

  private boolean isAnyOverdue() {
    for (Runnable entry : engine.queue().heads()) {
      if (limits.isPastExpireAfter((Job) entry)) {
        return true;
      }
    }
    return false;
  }
}
