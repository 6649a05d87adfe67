package dev.millrace;

import dev.millrace.engine.Outcome;
import dev.millrace.engine.WaitingRoom;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A refusal by some other pool. Writing to its queue could strand the task, so a retry goes through
 * {@code execute}, and learns the answer when the handler is called again.
 */
final class ForeignRefusal extends Refusal {
  private static final ThreadLocal<@Nullable ForeignRefusal> RETRYING = new ThreadLocal<>();

  private boolean refusedAgain;

  ForeignRefusal(Runnable task, ThreadPoolExecutor pool) {
    super(task, pool);
  }

  /** Returns whether this call of a handler is the answer to a retry, and then takes note of it. */
  static boolean answersRetry(ThreadPoolExecutor pool) {
    ForeignRefusal retrying = RETRYING.get();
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
    ForeignRefusal outer = RETRYING.get();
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
  Outcome retryFor(long nanos) throws InterruptedException {
    long deadline = System.nanoTime() + nanos;
    for (long left = nanos; left > 0 && !pool.isShutdown(); left = deadline - System.nanoTime()) {
      WaitingRoom.pause(left);
      if (retry()) {
        return Outcome.ACCEPTED;
      }
    }
    return Outcome.REFUSED;
  }

  @Override
  void cancel(Runnable dropped) {
    FutureLinks.cancelVisible(dropped);
  }
}
