package dev.millrace.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.timer.TimerEntry;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** A rejection by a {@code MillraceScheduler}. A timer that is retried keeps its deadline. */
public final class TimerRejectionContext extends OwnRejectionContext {
  /** Makes a context, in which {@code entry} is what a retry offers. */
  public TimerRejectionContext(
      Runnable task, ThreadPoolExecutor scheduler, Engine engine, TimerEntry entry) {
    super(task, scheduler, engine, entry);
  }

  @Override
  Runnable decorated() {
    return () -> decoratedToRunNow().run();
  }

  @Override
  Runnable decoratedToRunNow() {
    RunnableScheduledFuture<?> timer = (RunnableScheduledFuture<?>) task;
    if (timer.isPeriodic() || timer.getDelay(NANOSECONDS) > 0) {
      throw exception("; a timer that repeats or is not due cannot be run elsewhere");
    }
    return task;
  }

  /** Dropping one run of a periodic task would end it for good. */
  @Override
  @Nullable Runnable evictOldest() {
    return pool.getQueue().peek() instanceof RunnableScheduledFuture<?> first
            && !first.isPeriodic()
            && first.getDelay(NANOSECONDS) <= 0
            && pool.getQueue().remove(first)
        ? first
        : null;
  }

  @Override
  String whyFull() {
    return "it has reached its limit of pending timers";
  }
}
