package dev.millrace.engine.rejection;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.worker.InterruptWindow;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.PoolOverloadedException;
import dev.millrace.task.Job;
import dev.millrace.time.TimeFormat;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A job that a pool has refused, and the actions that Millrace's rejection policies take on it.
 * Subclasses say how to retry and how to evict: in one of our pools, and in any other.
 */
public abstract sealed class Rejection permits OwnRejection, ForeignRejection {
  /** How many queued tasks one new task may evict, if others keep taking the room first. */
  private static final int MOST_EVICTIONS = 3;

  final Job job;
  final ThreadPoolExecutor pool;

  Rejection(Job job, ThreadPoolExecutor pool) {
    this.job = job;
    this.pool = pool;
  }

  /** Returns the exception for this rejection, which names the pool and the reason. */
  public final RejectedExecutionException exception() {
    return exception("");
  }

  final RejectedExecutionException exception(String detail) {
    boolean shutDown = pool.isShutdown();
    String reason = shutDown ? Answer.SHUT_DOWN.reason() : reason();
    String message = "A task was rejected by " + describePool() + ": " + reason + detail;
    if (!shutDown && answer().isShed()) {
      Duration retryAfter = answer().retryAfter();
      return new PoolOverloadedException(
          message + "; try again in about " + TimeFormat.of(retryAfter.toNanos()), retryAfter);
    }
    return new RejectedExecutionException(message);
  }

  /** Waits until the pool accepts the task, or else throws. */
  public final void awaitRoom(Duration timeout) {
    Answer answer;
    try {
      answer = retryFor(NANOSECONDS.convert(timeout));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      RejectedExecutionException failure =
          exception("; its submitter was interrupted while it waited");
      failure.initCause(e);
      throw failure;
    }
    if (answer.forbidsWaiting()) {
      throw exception("; " + answer.reason());
    }
    if (!answer.isAccepted()) {
      throw exception(
          pool.isShutdown() || answer == Answer.NO_TIME_LEFT ? "" : "; no room came in " + timeout);
    }
  }

  /** Runs the task on the calling thread, or throws if the pool has shut down. */
  public final void runOnCaller() {
    if (pool.isShutdown()) {
      throw exception();
    }
    InterruptWindow.runOutside(this::runHere);
  }

  /** Gives the task to another executor. */
  public final void handOverTo(Executor other) {
    requireReady();
    Runnable task = job.forOtherExecutor();
    InterruptWindow.runOutside(() -> other.execute(task)); // It may run the task at once.
  }

  /** Calls a fallback, and then drops the task unless the fallback has run it. */
  public final void callFallback(Consumer<? super Runnable> fallback) {
    // A cancel does nothing to a task that has run. Any other answer must know whether it has.
    Job.Caller caller = job.caller();
    boolean tracked = caller == Job.Caller.TOLD || caller == Job.Caller.UNREACHABLE || !isReady();
    AtomicBoolean settled = new AtomicBoolean(!tracked);
    Runnable once =
        () -> {
          requireReady();
          if (!settled.getAndSet(true)) {
            runHere();
          }
        };
    try {
      InterruptWindow.runOutside(() -> fallback.accept(tracked ? once : job.forOtherExecutor()));
      if (!settled.getAndSet(true)) {
        discard();
      }
    } finally {
      settled.set(true);
      job.cancel();
    }
  }

  /** Drops the task, or throws if its caller would never learn of that. */
  public final void discard() {
    if (!mayDrop(job)) {
      throw exception("; it cannot be discarded, since its future would then never complete");
    }
    job.drop(pool.isShutdown() ? DropReason.SHUTDOWN : DropReason.DISCARDED);
  }

  /** Drops the oldest queued task to make room, or else discards this one. */
  public final void discardOldest() {
    evictOrDiscard(this::evictOldest);
  }

  /** Drops the least urgent queued task to make room, or else discards this one. */
  public final void discardLeastUrgent() {
    evictOrDiscard(this::evictLessUrgent);
  }

  private void evictOrDiscard(Supplier<@Nullable Job> evict) {
    int forWeight = evictionsForWeight();
    int tries = 0;
    while (tries < MOST_EVICTIONS && !pool.isShutdown()) {
      Job evicted = evict.get();
      if (evicted != null) {
        evicted.drop(DropReason.DISCARDED);
      }
      if (retry()) {
        return;
      }
      if (evicted != null && answer().cause() == Answer.Cause.WEIGHT && forWeight > 0) {
        forWeight--;
      } else {
        tries++;
      }
    }
    if (pool.isShutdown()) {
      // An eviction may have emptied the queue. This makes the pool check whether it can terminate.
      pool.purge();
    }
    discard();
  }

  static boolean mayDrop(Job job) {
    return job.caller() != Job.Caller.UNREACHABLE;
  }

  private void runHere() {
    requireReady();
    job.decorated().run();
  }

  private void requireReady() {
    if (!isReady()) {
      throw exception(
          job.key() != null
              ? "; a task with a key cannot be run outside its pool, where it would ignore perKey"
              : "; a timer that repeats or is not due cannot be run elsewhere");
    }
  }

  String describePool() {
    return pool.toString();
  }

  /** Returns how many more tasks it may evict for its weight, which may be that of many. */
  int evictionsForWeight() {
    return 0;
  }

  /** Whether the task may run at once. */
  abstract boolean isReady();

  /** Returns the pool's latest answer to it. */
  abstract Answer answer();

  /** Says why it was refused, in a pool that is running. */
  String reason() {
    return answer().reason();
  }

  /** Offers the task to the pool again, without calling the handler. */
  abstract boolean retry();

  /** Retries until the task is accepted, for at most {@code nanos}. */
  abstract Answer retryFor(long nanos) throws InterruptedException;

  /** Removes the task at the head of the queue, if it may be dropped and that may make room. */
  abstract @Nullable Job evictOldest();

  /** Does the same for the last queued task, if that is less urgent than this one. */
  abstract @Nullable Job evictLessUrgent();
}
