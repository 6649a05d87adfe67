package dev.millrace.engine.rejection;

import dev.millrace.engine.admission.BlockingAdmission;
import dev.millrace.engine.bound.Answer;
import dev.millrace.queue.ForeignWorkQueue;
import dev.millrace.task.AgentWrappers;
import dev.millrace.task.Job;
import dev.millrace.task.PoolFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A rejection by a pool that is not Millrace's. Writing to its queue could strand the task, so a
 * retry goes through {@code execute}. If that calls the handler again, the retry has failed.
 */
public final class ForeignRejection extends Rejection {
  /** The JDK's handler has no argument that could say so. */
  private static final ThreadLocal<@Nullable ForeignRejection> RETRYING = new ThreadLocal<>();

  private boolean refusedAgain;

  public ForeignRejection(Runnable task, ThreadPoolExecutor pool) {
    super(jobOf(task), pool);
  }

  /**
   * Returns true, and records the failure, if the handler is being called for one of these retries.
   */
  public static boolean answersRetry(ThreadPoolExecutor pool) {
    ForeignRejection retrying = RETRYING.get();
    if (retrying == null || retrying.pool != pool) {
      return false;
    }
    retrying.refusedAgain = true;
    return true;
  }

  private static Job jobOf(Runnable task) {
    return Job.of(task, AgentWrappers.unwrap(task) instanceof PoolFuture<?> own ? own : null);
  }

  @Override
  boolean isReady() {
    return true;
  }

  @Override
  Answer answer() {
    return Answer.FULL;
  }

  @Override
  boolean retry() {
    ForeignRejection outer = RETRYING.get();
    refusedAgain = false;
    RETRYING.set(this);
    try {
      pool.execute(job.submitted());
    } finally {
      RETRYING.set(outer);
    }
    return !refusedAgain;
  }

  @Override
  Answer retryFor(long nanos) throws InterruptedException {
    long deadline = System.nanoTime() + nanos;
    for (long left = nanos; left > 0 && !pool.isShutdown(); left = deadline - System.nanoTime()) {
      BlockingAdmission.pause(left);
      if (retry()) {
        return Answer.ACCEPTED;
      }
    }
    return Answer.FULL;
  }

  @Override
  @Nullable Job evictOldest() {
    Runnable oldest =
        new ForeignWorkQueue(pool.getQueue()).removeFirst(queued -> mayDrop(jobOf(queued)), 1);
    return oldest == null ? null : jobOf(oldest);
  }

  @Override
  @Nullable Job evictLessUrgent() {
    return null;
  }
}
