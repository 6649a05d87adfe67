package dev.millrace.engine;

import dev.millrace.task.FutureLinks;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A rejection by a pool that is not Millrace's. Writing to its queue could strand the task, so a
 * retry goes through {@code execute}. If that calls the handler again, the retry has failed.
 */
public final class ForeignRejectionContext extends RejectionContext {
  private static final ThreadLocal<@Nullable ForeignRejectionContext> RETRYING =
      new ThreadLocal<>();

  private boolean refusedAgain;

  public ForeignRejectionContext(Runnable task, ThreadPoolExecutor pool) {
    super(task, pool);
  }

  /**
   * Returns true, and records the failure, if the handler is being called for one of these retries.
   */
  public static boolean answersRetry(ThreadPoolExecutor pool) {
    ForeignRejectionContext retrying = RETRYING.get();
    if (retrying == null || retrying.pool != pool) {
      return false;
    }
    retrying.refusedAgain = true;
    return true;
  }

  @Override
  Runnable decorated() {
    return task;
  }

  @Override
  boolean retry() {
    ForeignRejectionContext outer = RETRYING.get();
    refusedAgain = false;
    RETRYING.set(this);
    try {
      pool.execute(task);
    } finally {
      RETRYING.set(outer);
    }
    return !refusedAgain;
  }

  @Override
  AdmissionResult retryFor(long nanos) throws InterruptedException {
    long deadline = System.nanoTime() + nanos;
    for (long left = nanos; left > 0 && !pool.isShutdown(); left = deadline - System.nanoTime()) {
      BlockingAdmission.pause(left);
      if (retry()) {
        return AdmissionResult.ACCEPTED;
      }
    }
    return AdmissionResult.REFUSED;
  }

  @Override
  void cancel(Runnable dropped) {
    FutureLinks.cancelVisible(dropped);
  }
}
