package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.engine.worker.WorkerRegistry;
import dev.millrace.engine.worker.WorkerSlot;
import dev.millrace.observe.PeriodicCheck;
import dev.millrace.time.Pauses;
import dev.millrace.time.TaskClock;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/**
 * Interrupts the tasks that have run too long. An interrupt closes any NIO channel that its task is
 * using, which can block. So a helper does it, and passes over a task that an earlier one is stuck
 * on.
 */
record OverrunCheck(WorkerRegistry workers, TimeLimits limits, Pauses pauses, Executor helper)
    implements PeriodicCheck {
  /** A worker reads the clock just before its task begins. This margin covers the gap. */
  private static final long MARGIN_NANOS = MILLISECONDS.toNanos(1);

  @Override
  public long check(long now) {
    long bound = limits.bounds().run();
    if (bound == TimeBounds.OFF) {
      return IDLE;
    }
    Runnable count = limits.interrupted::incrementAndGet;
    long time = now - MARGIN_NANOS;
    Predicate<TaskClock> isOverdue = clock -> pauses.without(clock.ageAt(time), time) > bound;
    List<WorkerSlot> due =
        workers.slots().stream().filter(slot -> slot.isDueForInterrupt(isOverdue)).toList();
    if (!due.isEmpty()) {
      helper.execute(() -> due.forEach(slot -> slot.interruptIf(isOverdue, count)));
    }
    return Steering.tickFor(bound);
  }
}
