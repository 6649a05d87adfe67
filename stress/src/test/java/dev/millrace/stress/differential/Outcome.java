package dev.millrace.stress.differential;

import java.util.concurrent.Callable;

/** What a call gave, in a form that can be compared. */
final class Outcome {
  private Outcome() {}

  /** Returns the call's result, or the type of its exception: messages are free to differ. */
  static String of(Callable<?> call) {
    try {
      return String.valueOf(call.call());
    } catch (Exception thrown) {
      return "throws " + thrown.getClass().getSimpleName();
    }
  }

  /** Runs a call that has no result. */
  static String done(Runnable call) {
    call.run();
    return "done";
  }
}
