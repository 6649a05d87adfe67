package dev.millrace.concurrent;

import org.jspecify.annotations.Nullable;

/** Writes to the library's logger from a thread that has other work to finish, and never throws. */
public final class Log {
  private Log() {}

  /** Logs a message, with an exception if there is one. */
  public static void write(System.Logger.Level level, String message, @Nullable Throwable failure) {
    try {
      System.getLogger("dev.millrace").log(level, message, failure);
    } catch (Throwable logIsBroken) {
      // There is nowhere left to say so.
    }
  }
}
