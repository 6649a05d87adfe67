package dev.millrace.tune;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Why there is no recommendation.
 *
 * @param reason for scripts
 * @param message for people
 * @param downstreamLimitNeeded the limit downstream that would do, if that is the reason
 */
record Obstacle(Reason reason, String message, @Nullable Integer downstreamLimitNeeded) {
  enum Reason {
    CORES,
    TASK_TIME,
    TASK_FAILS,
    THREAD_LIMIT,
    DOWNSTREAM_LIMIT,
    LOAD_GENERATOR,
    NO_SIZE_FOUND
  }

  /** Ends a tuning, because an obstacle was found. */
  static final class FoundException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Reason reason;
    private final @Nullable Integer limitNeeded;

    @FormatMethod
    FoundException(Reason reason, String format, @Nullable Object... arguments) {
      this(String.format(Locale.ROOT, format, arguments), reason, null);
    }

    private FoundException(String message, Reason reason, @Nullable Integer limitNeeded) {
      super(message);
      this.reason = reason;
      this.limitNeeded = limitNeeded;
    }

    /** Returns the same, with the limit downstream that would do. */
    FoundException needing(int limit) {
      String advice = " By queueing theory, a limit of " + limit + " would do.";
      return new FoundException(getMessage() + advice, reason, limit);
    }

    Obstacle obstacle() {
      return new Obstacle(reason, String.valueOf(getMessage()), limitNeeded);
    }
  }
}
