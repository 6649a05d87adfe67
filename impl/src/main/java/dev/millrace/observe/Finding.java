package dev.millrace.observe;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.WorkerGroup;
import java.util.List;
import java.util.Optional;

/** What an {@link AlarmCheck} has found. */
record Finding(
    String message,
    List<StackTraceElement> stack,
    Optional<Throwable> failure,
    Optional<Diagnosis> diagnosis) {
  static Finding of(String message) {
    return new Finding(message, List.of(), Optional.empty(), Optional.empty());
  }

  /** Shows the stack of the workers that have stood longest. */
  static Finding of(String message, Optional<Diagnosis> diagnosis) {
    return of(
        message,
        diagnosis,
        diagnosis
            .flatMap(found -> found.workers().stream().findFirst())
            .map(WorkerGroup::stack)
            .orElse(List.of()));
  }

  static Finding of(String message, Optional<Diagnosis> diagnosis, List<StackTraceElement> stack) {
    return new Finding(message, stack, Optional.empty(), diagnosis);
  }
}
