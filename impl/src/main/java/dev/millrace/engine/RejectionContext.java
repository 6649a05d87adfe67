package dev.millrace.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A task that a pool has refused, and the actions that Millrace's rejection policies take on it.
 * Subclasses say how to retry and how to cancel in each kind of pool.
 */
public abstract class RejectionContext {
  /**
   * How many queued tasks one new task may evict, if other submitters keep taking the room first.
   */
  private static final int MOST_EVICTIONS = 3;

  final Runnable task;
  final ThreadPoolExecutor pool;

  RejectionContext(Runnable task, ThreadPoolExecutor pool) {
    this.task = task;
    this.pool = pool;
  }

  /** Returns the exception for this rejection, which names the pool and the reason. */
  public final RejectedExecutionException exception() {
    return exception("");
  }

  final RejectedExecutionException exception(String detail) {
    String reason = pool.isShutdown() ? "it has shut down" : whyFull();
    return new RejectedExecutionException(
        "A task was rejected by " + pool + ": " + reason + detail);
  }

  /** Waits until the pool accepts the task, or else throws. */
  public final void awaitRoom(Duration timeout) {
    AdmissionResult result;
    try {
      result = retryFor(NANOSECONDS.convert(timeout));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      RejectedExecutionException failure =
          exception("; its submitter was interrupted while it waited");
      failure.initCause(e);
      throw failure;
    }
    if (result == AdmissionResult.LAST_WORKER) {
      throw exception(
          "; its last free worker cannot wait, since no thread would be left to make room");
    }
    if (result == AdmissionResult.REFUSED) {
      throw exception(pool.isShutdown() ? "" : "; no room came in " + timeout);
    }
  }

  /** Runs the task on the calling thread, or throws if the pool has shut down. */
  public final void runOnCaller() {
    if (pool.isShutdown()) {
      throw exception();
    }
    InterruptWindow.runOutside(decoratedToRunNow());
  }

  /** Gives the task to another executor. */
  public final void handOverTo(Executor other) {
    Runnable decorated = decoratedToRunNow();
    InterruptWindow.runOutside(() -> other.execute(decorated)); // It may run the task at once.
  }

  /** Calls a fallback, and then cancels the task's future unless the fallback has completed it. */
  public final void callFallback(Consumer<? super Runnable> fallback) {
    try {
      InterruptWindow.runOutside(() -> fallback.accept(decorated()));
    } finally {
      discard();
    }
  }

  /** Drops the task, and cancels its future. */
  public final void discard() {
    cancel(task);
  }

  /** Drops the oldest queued task to make room, or else drops this one. */
  public final void discardOldest() {
    evictOrDiscard(this::evictOldest);
  }

  /** Drops the least urgent queued task to make room, or else drops this one. */
  public final void discardLeastUrgent() {
    evictOrDiscard(this::evictLessUrgent);
  }

  private void evictOrDiscard(Supplier<@Nullable Runnable> evict) {
    for (int tries = 0; tries < MOST_EVICTIONS && mayEvict(); tries++) {
      Runnable evicted = evict.get();
      if (evicted != null) {
        cancel(evicted);
      }
      if (retry()) {
        return;
      }
    }
    discard();
    if (pool.isShutdown()) {
      // An eviction may have emptied the queue. This makes the pool check whether it can terminate.
      pool.purge();
    }
  }

  /** Returns the task with its decorators, to be run outside the pool. */
  abstract Runnable decorated();

  /** Returns the decorated task, or throws if it must not run at once. */
  Runnable decoratedToRunNow() {
    return decorated();
  }

  /** Offers the task to the pool again, without calling the handler. */
  abstract boolean retry();

  /** Retries until the task is accepted, for at most {@code nanos}. */
  abstract AdmissionResult retryFor(long nanos) throws InterruptedException;

  /** Cancels the future of a task that was submitted to this pool. */
  abstract void cancel(Runnable dropped);

  /** Removes and returns the task at the head of the queue, if that may make room. */
  @Nullable Runnable evictOldest() {
    return pool.getQueue().poll();
  }

  /** Removes and returns the last queued task, if it is less urgent and that may make room. */
  @Nullable Runnable evictLessUrgent() {
    return null;
  }

  /** Whether dropping a queued task could make room. */
  boolean mayEvict() {
    return !pool.isShutdown();
  }

  String whyFull() {
    return "its queue is full, and it can start no more threads";
  }
}
