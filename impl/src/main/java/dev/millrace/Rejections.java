package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.rejection.BuiltInHandler;
import dev.millrace.engine.rejection.ForeignRejection;
import dev.millrace.engine.rejection.Rejection;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/**
 * What a pool can do with a task that it cannot accept. None leaves a caller hanging: a task that
 * is dropped has its future cancelled, so that {@code get}, {@code invokeAll} and {@code invokeAny}
 * return, and a {@link dev.millrace.policy.Droppable} is told. They act on the decorated task, so
 * its context travels with it, also when a handler of your own delegates to one of them.
 *
 * <p>No pool can reach the future of one of {@link CompletableFuture}'s async stages, so none of
 * these drops a stage. If it is queued, it stays. If it is the new task, the policy throws. The
 * same goes for the tasks of {@code invokeAny} and {@link ExecutorCompletionService} in a pool that
 * is not Millrace's, or that overrides {@code newTaskFor}. A stage or a future inside somebody's
 * wrapper looks like a plain task, and is dropped: behind such wrappers, use a policy that throws
 * or runs the task.
 *
 * <p>They work with any {@link ThreadPoolExecutor}.
 */
public final class Rejections {
  private Rejections() {}

  /**
   * {@return a policy that throws} The {@link RejectedExecutionException} names the pool, its
   * limits, its state and the reason.
   */
  public static RejectedExecutionHandler abort() {
    return new Policy(
        "abort",
        rejection -> {
          throw rejection.exception();
        });
  }

  /**
   * {@return a policy that makes the submitter wait for room, and throws when the time is up} It
   * throws at once if the pool shuts down, or if the submitter is interrupted, in which case the
   * interrupt stays set. It also throws at once if the submitter is one of the pool's workers and
   * all the others are waiting too, since no thread would be left to make room.
   *
   * @param timeout the longest wait
   * @throws IllegalArgumentException if it is negative
   */
  public static RejectedExecutionHandler waitUpTo(Duration timeout) {
    if (requireNonNull(timeout, "timeout").isNegative()) {
      throw new IllegalArgumentException("timeout must not be negative, but is " + timeout);
    }
    return new Policy(
        "waitUpTo " + timeout,
        /* waits= */ true,
        /* runsElsewhere= */ false,
        rejection -> rejection.awaitRoom(timeout));
  }

  /**
   * {@return a policy that runs the task on its submitter} After a shutdown it throws, where the
   * JDK's would drop the task in silence.
   */
  public static RejectedExecutionHandler callerRuns() {
    return Policy.runningElsewhere("callerRuns", Rejection::runOnCaller);
  }

  /**
   * {@return a policy that gives the task to another executor, even after a shutdown} What that
   * executor throws reaches the submitter.
   *
   * @param other runs the task; it must not hand tasks back to this pool
   */
  public static RejectedExecutionHandler handOverTo(Executor other) {
    requireNonNull(other, "other");
    return Policy.runningElsewhere("handOverTo", rejection -> rejection.handOverTo(other));
  }

  /**
   * {@return a policy that calls a fallback, on the submitter} The fallback may run the task. If it
   * returns or throws without having done so, the task is discarded; to run the task later, use
   * {@link #handOverTo}.
   *
   * @param fallback is given the decorated task. If the task is {@code Droppable}, a stage or from
   *     {@code submitCompletable}, that is inside a wrapper which notes whether it ran
   */
  public static RejectedExecutionHandler fallback(Consumer<? super Runnable> fallback) {
    requireNonNull(fallback, "fallback");
    return new Policy("fallback", rejection -> rejection.callFallback(fallback));
  }

  /** {@return a policy that drops the task} */
  public static RejectedExecutionHandler discard() {
    return new Policy("discard", Rejection::discard);
  }

  /**
   * {@return a policy that drops the task at the head of the queue, to make room} If that would not
   * make room, it drops the new task instead. That happens after a shutdown, under direct hand-off,
   * while the queue is above a bound that has been lowered, and if the new task's predicted wait
   * would still be too long. A scheduler drops only a timer that is due and runs once. In a pool
   * with priorities the head is the <i>most</i> urgent task, so use {@link #discardLeastUrgent}
   * there.
   */
  public static RejectedExecutionHandler discardOldest() {
    return new Policy("discardOldest", Rejection::discardOldest);
  }

  /**
   * {@return a policy that drops the task which would have started last} In a pool with {@linkplain
   * dev.millrace.policy.Queueing#PRIORITY priorities}, that is the newest task of the lowest
   * priority, which may be the new task itself. In any other pool it is always the new task. As
   * under {@link #discardOldest}, no queued task is dropped unless that makes room.
   */
  public static RejectedExecutionHandler discardLeastUrgent() {
    return new Policy("discardLeastUrgent", Rejection::discardLeastUrgent);
  }

  private record Policy(
      String name, boolean waits, boolean runsElsewhere, Consumer<Rejection> action)
      implements BuiltInHandler {
    Policy(String name, Consumer<Rejection> action) {
      this(name, false, false, action);
    }

    static Policy runningElsewhere(String name, Consumer<Rejection> action) {
      return new Policy(name, false, true, action);
    }

    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
      if (pool instanceof MillraceExecutor own) {
        action.accept(own.rejectionOf(task));
      } else if (pool instanceof MillraceScheduler own) {
        action.accept(own.rejectionOf(task));
      } else if (!ForeignRejection.answersRetry(pool)) {
        action.accept(new ForeignRejection(task, pool));
      }
    }

    @Override
    public void handle(Rejection rejection) {
      action.accept(rejection);
    }

    @Override
    public String toString() {
      return "Rejections." + name;
    }
  }
}
