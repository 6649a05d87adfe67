package dev.millrace.spring;

import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** Acts in the place of the handler that the application set, and expects to get back. */
record AdaptedHandler(RejectedExecutionHandler original, RejectedExecutionHandler action)
    implements RejectedExecutionHandler {
  static RejectedExecutionHandler originalOf(RejectedExecutionHandler handler) {
    return handler instanceof AdaptedHandler adapted ? adapted.original : handler;
  }

  @Override
  public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
    action.rejectedExecution(task, pool);
  }
}
