package dev.millrace.engine;

import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a handler that resubmits its task from overflowing the stack. The JDK's {@code
 * DiscardOldestPolicy} drops a queued task and calls {@code execute} again, which may call the
 * handler again, and so on. Over a queue that is far above a lowered bound, those calls would nest
 * thousands deep. So once they are deeply nested, this class defers the next call until they have
 * all returned.
 */
final class ResubmissionLoop {
  /**
   * Up to this depth, calls nest as they do in the JDK, since a handler may count them or catch
   * what they throw.
   */
  private static final int MOST_NESTED_CALLS = 64;

  /**
   * How often the JDK's policy may reach that depth without shortening the queue, as it does under
   * direct hand-off. Together those are more calls than a default stack could hold.
   */
  private static final int MOST_ROUNDS_WITHOUT_PROGRESS = 200;

  private final Engine engine;

  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another pool, which has its own.
  private final ThreadLocal<@Nullable Attempt> attempts = new ThreadLocal<>();

  /** The calls for one task, on one thread. */
  private static final class Attempt {
    final Runnable task;
    int depth;
    int shortestQueue;
    int roundsWithoutProgress;
    @Nullable Runnable nextCall;

    Attempt(Runnable task, int queued) {
      this.task = task;
      this.shortestQueue = queued;
    }

    void callNested(Runnable call) {
      depth++;
      try {
        call.run();
      } finally {
        depth--;
      }
    }
  }

  ResubmissionLoop(Engine engine) {
    this.engine = engine;
  }

  /**
   * Whether the handler is the JDK's policy, and the task's predicted wait would still be too long
   * in the oldest one's place. While the workers hang, that policy would empty the whole queue.
   */
  boolean wouldDropInVain(RejectedExecutionHandler handler, Runnable entry) {
    return handler instanceof ThreadPoolExecutor.DiscardOldestPolicy
        && !engine.isShutdown()
        && !engine.wouldPassWithout(1, entry);
  }

  /** Whether a handler could be refused again and again, and so must go through {@link #call}. */
  boolean mayRecurse(RejectedExecutionHandler handler) {
    return !(handler instanceof BuiltInHandler)
        && (handler instanceof ThreadPoolExecutor.DiscardOldestPolicy || engine.isOverfull());
  }

  /**
   * Calls the handler, now or after the nested calls return. Returns false if it is useless to try
   * again.
   */
  boolean call(RejectedExecutionHandler handler, Runnable task, Runnable call) {
    boolean discardsOldest = handler instanceof ThreadPoolExecutor.DiscardOldestPolicy;
    Attempt attempt = attempts.get();
    int queued = engine.queued();
    if (attempt == null || attempt.task != task || attempt.nextCall != null) {
      loop(new Attempt(task, queued), call, attempt);
    } else if (attempt.depth < MOST_NESTED_CALLS) {
      attempt.callNested(call);
    } else if (queued < attempt.shortestQueue) {
      attempt.shortestQueue = queued;
      attempt.nextCall = call;
    } else if (!discardsOldest) {
      attempt.callNested(call);
    } else if (++attempt.roundsWithoutProgress <= MOST_ROUNDS_WITHOUT_PROGRESS) {
      attempt.nextCall = call;
    } else {
      return false;
    }
    return true;
  }

  /**
   * Drops the tasks that the JDK's policy would drop, without resubmitting after each. Otherwise a
   * subclass that wraps tasks in {@code execute} would wrap the new task once for every dropped
   * one.
   */
  void dropExcessFor(RejectedExecutionHandler handler, ThreadPoolExecutor pool) {
    if (handler.getClass() == ThreadPoolExecutor.DiscardOldestPolicy.class) {
      while (!engine.isShutdown() && engine.isOverfull() && pool.getQueue().poll() != null) {}
    }
  }

  private void loop(Attempt attempt, Runnable firstCall, @Nullable Attempt outer) {
    attempts.set(attempt);
    try {
      for (Runnable call = firstCall; call != null; call = attempt.nextCall) {
        attempt.nextCall = null;
        call.run();
      }
    } finally {
      attempts.set(outer);
    }
  }
}
