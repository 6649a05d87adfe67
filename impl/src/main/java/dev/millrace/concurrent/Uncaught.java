package dev.millrace.concurrent;

/** Reports what a user's code has thrown on a thread that has other work to finish. */
public final class Uncaught {
  private Uncaught() {}

  /** Does what the JVM would do if the thread died of this, and never throws. */
  public static void report(Throwable failure) {
    Thread thread = Thread.currentThread();
    try {
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    } catch (Throwable ignored) {
      // The JVM ignores a handler's exceptions too.
    }
  }
}
