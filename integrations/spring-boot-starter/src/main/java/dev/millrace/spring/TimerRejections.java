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
    if (handler instanceof ThreadPoolExecutor.CallerRunsPolicy) {
      return whileOpen(handler, Rejections.callerRuns()); // The JDK's would run a timer early.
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

  /** Drops the first timer if it is due and runs only once, and otherwise the new one. */
  private static void discardOldest(Runnable task, ThreadPoolExecutor pool) {
    if (pool.getQueue().peek() instanceof RunnableScheduledFuture<?> oldest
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
