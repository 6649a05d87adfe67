package dev.millrace.spring;

import static java.util.Objects.requireNonNull;

import dev.millrace.Rejections;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionHandler;
import org.jspecify.annotations.Nullable;

/** The values of the property {@code rejection}. {@link Rejections} explains them. */
public enum Rejection {
  ABORT,
  WAIT,
  CALLER_RUNS,
  DISCARD,
  DISCARD_OLDEST,
  DISCARD_LEAST_URGENT;

  RejectedExecutionHandler handler(@Nullable Duration wait) {
    if ((this == WAIT) != (wait != null)) {
      throw new IllegalArgumentException("rejection=wait and rejection-wait need each other");
    }
    return switch (this) {
      case ABORT -> Rejections.abort();
      case WAIT -> Rejections.waitUpTo(requireNonNull(wait));
      case CALLER_RUNS -> Rejections.callerRuns();
      case DISCARD -> Rejections.discard();
      case DISCARD_OLDEST -> Rejections.discardOldest();
      case DISCARD_LEAST_URGENT -> Rejections.discardLeastUrgent();
    };
  }
}
