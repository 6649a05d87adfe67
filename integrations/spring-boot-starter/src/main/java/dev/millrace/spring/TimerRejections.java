package dev.millrace.spring;

import dev.millrace.Rejections;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes rejection handlers safe for a {@link SpringScheduler}, which may have a bound. */
final class TimerRejections {
  private TimerRejections() {}

  /** The JDK's two would run a timer early, or drop one that is not due. */
  static RejectedExecutionHandler adapt(RejectedExecutionHandler handler) {
    if (handler instanceof ThreadPoolExecutor.CallerRunsPolicy) {
      return whileOpen(handler, Rejections.callerRuns());
    }
    if (handler instanceof ThreadPoolExecutor.DiscardOldestPolicy) {
      return whileOpen(handler, Rejections.discardOldest());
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
}
