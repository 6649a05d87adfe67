package dev.millrace.observe;

import java.util.List;
import java.util.Optional;

/** What an {@link AlarmCheck} has found. */
record Finding(String message, List<StackTraceElement> stack, Optional<Throwable> failure) {
  static Finding of(String message) {
    return new Finding(message, List.of(), Optional.empty());
  }

  static Finding of(String message, Thread thread) {
    return new Finding(message, List.of(thread.getStackTrace()), Optional.empty());
  }
}
