package dev.millrace.bench.workload.service;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits and conversions, for loads whose times are in seconds. */
public final class Time {
  private static final long TERMINATION_SECONDS = 20;

  private Time() {}

  static long nanos(double seconds) {
    return Math.round(seconds * 1e9);
  }

  static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }

  /** Parks, since {@code Thread.sleep} rounds to milliseconds on Java 17. */
  public static void sleepUntil(long due) {
    for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  static void sleep(double seconds) {
    sleepUntil(System.nanoTime() + nanos(seconds));
  }

  static void awaitTermination(ExecutorService pool) throws InterruptedException {
    if (!pool.awaitTermination(TERMINATION_SECONDS, TimeUnit.SECONDS)) {
      throw new IllegalStateException("The pool did not terminate");
    }
  }
}
