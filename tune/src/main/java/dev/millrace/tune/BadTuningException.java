package dev.millrace.tune;

/** What the user asked to tune cannot be tried. The message names the option, and the cause. */
public final class BadTuningException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadTuningException(String message) {
    super(message);
  }
}
