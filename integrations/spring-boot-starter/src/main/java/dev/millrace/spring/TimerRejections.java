package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.Rejections;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes rejection handlers safe for a {@link SpringScheduler}, which may have a bound. */
final class TimerRejections {
  private TimerRejections() {}

  static RejectedExecutionHandler adapt(RejectedExecutionHandler handler) {
    if (handler instanceof ThreadPoolExecutor.CallerRunsPolicy
        || handler.equals(Rejections.callerRuns())) {
      return whileOpen(handler, TimerRejections::runOnCaller);
    }
    if (handler instanceof ThreadPoolExecutor.DiscardOldestPolicy
        || handler.equals(Rejections.discardOldest())) {
      return whileOpen(handler, TimerRejections::discardOldest);
    }
    return handler;
  }

  /** A scheduler with no bound rejects only after its shutdown, and so behaves as Spring's. */
  private static RejectedExecutionHandler whileOpen(
      RejectedExecutionHandler handler, RejectedExecutionHandler whenFull) {
    return new AdaptedHandler(
        handler,
        (task, pool) -> (pool.isShutdown() ? handler : whenFull).rejectedExecution(task, pool));
  }

  /** The JDK's policy would run a timer early. A trigger that ran on its caller would end. */
  private static void runOnCaller(Runnable task, ThreadPoolExecutor pool) {
    boolean repeats = ((SpringScheduler) pool).repeats((RunnableScheduledFuture<?>) task);
    (repeats ? Rejections.abort() : Rejections.callerRuns()).rejectedExecution(task, pool);
  }

  /** Drops the first timer if it is due and runs only once, and otherwise the new one. */
  private static void discardOldest(Runnable task, ThreadPoolExecutor pool) {
    if (pool.getQueue().peek() instanceof RunnableScheduledFuture<?> oldest
        && pool.getQueue().size() <= ((SpringScheduler) pool).limits().queueCapacity()
        && oldest.getDelay(NANOSECONDS) <= 0
        && !((SpringScheduler) pool).repeats(oldest)
        && pool.remove(oldest)) {
      oldest.cancel(false);
    }
    try {
      Rejections.waitUpTo(Duration.ZERO).rejectedExecution(task, pool);
    } catch (RejectedExecutionException stillFull) {
      Rejections.discard().rejectedExecution(task, pool);
    }
  }
}
