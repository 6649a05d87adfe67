package dev.millrace.policy;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;

/** The rejection of a task by {@code shedLoad}. It says about when to try again. */
public final class PoolOverloadedException extends RejectedExecutionException {
  private static final long serialVersionUID = 1;

  /** About when to try again. */
  private final Duration retryAfter;

  /**
   * Makes an exception.
   *
   * @param message says why
   * @param retryAfter about when to try again
   */
  public PoolOverloadedException(String message, Duration retryAfter) {
    super(message);
    this.retryAfter = requireNonNull(retryAfter, "retryAfter");
  }

  /**
   * {@return about when to try again, which is above 0} It suits HTTP's {@code Retry-After}, once
   * it is rounded up to seconds. The pool cannot know when an overload will end, so it is no
   * promise. Add some jitter, or the callers will all come back together.
   */
  public Duration retryAfter() {
    return retryAfter;
  }
}
