package dev.millrace;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.concurrent.Parking;
import dev.millrace.engine.ThreadLimits;
import dev.millrace.observe.Monitoring;
import dev.millrace.policy.PeriodicFailureHandler;
import dev.millrace.timer.TimerQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler is made from, by a constructor or by a builder.
 *
 * @param name null unless it comes from a builder
 */
record SchedulerConfig(
    @Nullable String name,
    ThreadLimits limits,
    TimerQueue timers,
    boolean removeOnCancel,
    @Nullable UnaryOperator<Runnable> decorator,
    PeriodicFailureHandler onPeriodicFailure,
    ThreadFactory threadFactory,
    RejectedExecutionHandler handler,
    Monitoring monitoring) {
  /** As in the JDK's scheduler. */
  private static final long KEEP_ALIVE_NANOS = MILLISECONDS.toNanos(10);

  static SchedulerConfig dropIn(
      int core, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
    return new SchedulerConfig(
        null,
        new ThreadLimits(core, Integer.MAX_VALUE, KEEP_ALIVE_NANOS, false),
        new TimerQueue(Integer.MAX_VALUE, Parking.SYSTEM),
        false,
        null,
        (task, failure) -> false,
        requireNonNull(threadFactory, "threadFactory"),
        requireNonNull(handler, "handler"),
        Monitoring.OFF);
  }
}
