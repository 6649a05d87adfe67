package dev.millrace.stress.soak;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.TaskDroppedException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** What a caller finds in a task's future. */
enum Ending {
  PENDING,
  RESULT,
  PLANTED_FAILURE,
  CANCELLED,
  TIMED_OUT,
  OTHERS_RESULT,
  DROPPED_AS_EXPIRED,
  DROPPED_AS_DISCARDED,
  DROPPED_AT_SHUTDOWN,
  /** A value or an exception that nobody in the round has made for it. */
  UNEXPLAINED;

  /** The value with which somebody else completes a future. A task's own is its number. */
  static final int OTHERS_VALUE = -1;

  /** Never waits. To the pool, this is a caller's look at the future. */
  static Ending of(Future<?> future, int id) {
    if (!future.isDone()) {
      return PENDING;
    }
    if (future instanceof CompletableFuture<?> stage) {
      return stage
          .handle((value, thrown) -> thrown == null ? ofValue(value, id) : ofFailure(thrown))
          .join();
    }
    try {
      return future.isCancelled() ? CANCELLED : ofValue(future.get(), id);
    } catch (ExecutionException failure) {
      return ofFailure(failure.getCause());
    } catch (InterruptedException impossible) {
      throw new AssertionError("A future that was done has waited", impossible);
    }
  }

  static Ending ofDrop(DropReason reason) {
    return switch (reason) {
      case EXPIRED -> DROPPED_AS_EXPIRED;
      case DISCARDED -> DROPPED_AS_DISCARDED;
      case SHUTDOWN -> DROPPED_AT_SHUTDOWN;
    };
  }

  private static Ending ofValue(Object value, int id) {
    if (Integer.valueOf(id).equals(value)) {
      return RESULT;
    }
    return Integer.valueOf(OTHERS_VALUE).equals(value) ? OTHERS_RESULT : UNEXPLAINED;
  }

  private static Ending ofFailure(Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    if (cause instanceof TaskDroppedException dropped) {
      return ofDrop(dropped.reason());
    }
    if (cause instanceof CancellationException) {
      return CANCELLED;
    }
    if (cause instanceof TimeoutException) {
      return TIMED_OUT;
    }
    return cause instanceof PlantedFailure ? PLANTED_FAILURE : UNEXPLAINED;
  }
}
