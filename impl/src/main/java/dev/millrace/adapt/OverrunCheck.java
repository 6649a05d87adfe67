package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.TimeBounds;
import dev.millrace.engine.WorkerRegistry;
import dev.millrace.observe.HelperThread;
import dev.millrace.observe.PeriodicCheck;

/**
 * Interrupts the tasks that have run too long. Each interrupt gets a thread of its own, since it
 * closes any NIO channel that the task is using, and that can block.
 */
record OverrunCheck(WorkerRegistry workers, TimeLimits limits, HelperThread helper)
    implements PeriodicCheck {
  /** A worker reads the clock just before its task begins. This margin covers the gap. */
  private static final long MARGIN_NANOS = MILLISECONDS.toNanos(1);

  @Override
  public long check(long now) {
    long bound = limits.bounds().run();
    if (bound != TimeBounds.OFF) {
      Runnable count = limits.interrupted::incrementAndGet;
      long time = now - MARGIN_NANOS;
      workers.forEachSlot(
          slot -> {
            if (slot.isDueForInterrupt(bound, time)) {
              helper.start(() -> slot.interruptIfOlderThan(bound, time, count));
            }
          });
    }
    return Steering.tickFor(bound);
  }
}
