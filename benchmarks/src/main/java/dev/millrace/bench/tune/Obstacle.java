package dev.millrace.bench.tune;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Why there is no recommendation.
 *
 * @param reason for scripts
 * @param message for people
 */
record Obstacle(Reason reason, String message) {
  enum Reason {
    CORES,
    TASK_TIME,
    TASK_FAILS,
    THREAD_LIMIT,
    LOAD_GENERATOR,
    NO_SIZE_FOUND
  }

  /** Ends a tuning, because an obstacle was found. */
  static final class FoundException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Reason reason;

    @FormatMethod
    FoundException(Reason reason, String format, @Nullable Object... arguments) {
      super(String.format(Locale.ROOT, format, arguments));
      this.reason = reason;
    }

    Obstacle obstacle() {
      return new Obstacle(reason, String.valueOf(getMessage()));
    }
  }
}
