package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.TimeBounds;
import dev.millrace.engine.WorkerRegistry;
import dev.millrace.observe.PeriodicCheck;

/** Interrupts the tasks that have run too long. */
record OverrunCheck(WorkerRegistry workers, TimeLimits limits) implements PeriodicCheck {
  /** A worker reads the clock just before its task begins. This margin covers the gap. */
  private static final long MARGIN_NANOS = MILLISECONDS.toNanos(1);

  @Override
  public long check(long now) {
    long bound = limits.bounds().run();
    if (bound != TimeBounds.OFF) {
      Runnable count = limits.interrupted::incrementAndGet;
      workers.forEachSlot(slot -> slot.interruptIfOlderThan(bound, now - MARGIN_NANOS, count));
    }
    return Steering.tickFor(bound);
  }
}
