package dev.millrace.engine;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Runs a handler that drops a queued task and submits its own again, as the JDK's {@code
 * DiscardOldestPolicy} does. Each new refusal calls it from inside its last call, so a queue far
 * above a lowered bound would overflow the stack. Here, once the calls are deep, the next one is
 * put off until they have all returned.
 */
final class ResubmissionLoop {
  /**
   * Up to here a handler's calls nest as in the JDK, since it may count them or catch what they
   * throw.
   */
  private static final int MOST_NESTED_CALLS = 64;

  /**
   * How often the JDK's policy may reach that depth without shortening the queue, as under direct
   * hand-off. That is more calls than a default stack holds.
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

  /** Makes a call to the handler, now or later. Returns false if it is no use to call it again. */
  boolean call(RejectedExecutionHandler handler, Runnable task, Runnable call) {
    boolean discardsOldest = handler instanceof ThreadPoolExecutor.DiscardOldestPolicy;
    if (handler instanceof BuiltInHandler || !(discardsOldest || engine.isOverfull())) {
      call.run();
      return true;
    }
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
   * Drops what the JDK's own policy would, without a submit for each. A subclass that wraps tasks
   * in {@code execute} would otherwise wrap this one once for every task that is dropped.
   */
  void dropExcessFor(RejectedExecutionHandler handler, ThreadPoolExecutor pool) {
    if (handler.getClass() == ThreadPoolExecutor.DiscardOldestPolicy.class) {
      BlockingQueue<Runnable> queue = pool.getQueue();
      while (!engine.isShutdown() && engine.isOverfull() && queue.poll() != null) {}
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
