package dev.millrace;

import dev.millrace.engine.Engine;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Runs a handler that drops a queued task and submits its own again, as the JDK's {@code
 * DiscardOldestPolicy} does. Each new refusal would call it from inside its last call, and a queue
 * far above a lowered bound would overflow the stack. Here the inner call is put off until the
 * outer one has returned.
 */
final class ResubmissionLoop {
  /**
   * How often the JDK's policy may try again without shortening the queue, as under direct
   * hand-off. It is more than a default stack holds, so whatever the recursion would accept is
   * accepted.
   */
  private static final int MOST_FRUITLESS_CALLS = 10_000;

  private final Engine engine;

  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another pool, which has its own.
  private final ThreadLocal<@Nullable Attempt> attempts = new ThreadLocal<>();

  /** The calls for one task, on one thread. */
  private static final class Attempt {
    final Runnable task;
    int shortestQueue;
    int fruitlessCalls;
    @Nullable Runnable nextCall;

    Attempt(Runnable task, int queued) {
      this.task = task;
      this.shortestQueue = queued;
    }
  }

  ResubmissionLoop(Engine engine) {
    this.engine = engine;
  }

  /** Makes a call to the handler, now or later. Returns false if it is no use to call it again. */
  boolean call(RejectedExecutionHandler handler, Runnable task, Runnable call) {
    boolean discardsOldest = handler instanceof ThreadPoolExecutor.DiscardOldestPolicy;
    if (handler instanceof Rejections.Policy || !(discardsOldest || engine.isOverfull())) {
      call.run();
      return true;
    }
    Attempt outer = attempts.get();
    int queued = engine.queued();
    if (outer == null || outer.task != task || outer.nextCall != null) {
      loop(new Attempt(task, queued), call, outer);
    } else if (queued < outer.shortestQueue) {
      outer.shortestQueue = queued;
      outer.nextCall = call;
    } else if (!discardsOldest) {
      call.run(); // It may count its own depth, or catch what the inner call throws.
    } else if (++outer.fruitlessCalls <= MOST_FRUITLESS_CALLS) {
      outer.nextCall = call;
    } else {
      return false;
    }
    return true;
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
