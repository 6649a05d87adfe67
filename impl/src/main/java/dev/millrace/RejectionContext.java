package dev.millrace;

import dev.millrace.engine.AdmissionResult;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** A task that a pool has refused, and what the {@link Rejections} can do about it. */
abstract class RejectionContext {
  final Runnable task;
  final ThreadPoolExecutor pool;

  RejectionContext(Runnable task, ThreadPoolExecutor pool) {
    this.task = task;
    this.pool = pool;
  }

  /** Returns the task with its context, to be run outside the pool. */
  abstract Runnable decorated();

  /** Returns that, unless running it at once would break a promise. */
  Runnable decoratedToRunNow() {
    return decorated();
  }

  /** Offers the task again, and calls no handler. */
  abstract boolean retry();

  /** Does that until it is accepted, for at most {@code nanos}. */
  abstract AdmissionResult retryFor(long nanos) throws InterruptedException;

  /** Cancels the futures of this task, or of another that was submitted to the same pool. */
  abstract void cancel(Runnable dropped);

  /** Whether dropping a queued task could make room. */
  boolean mayEvict() {
    return !pool.isShutdown();
  }

  /** Says why the pool is full. */
  String whyFull() {
    return "its queue is full, and it can start no more threads";
  }

  /** Returns the exception for it, with a detail that follows the reason. */
  final RejectedExecutionException exception(String detail) {
    String reason = pool.isShutdown() ? "it has shut down" : whyFull();
    return new RejectedExecutionException(
        "A task was rejected by " + pool + ": " + reason + detail);
  }
}
