package dev.millrace;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** Ways to end a pool that take several steps. */
final class Shutdowns {
  /** How long interrupted tasks get to notice. One that reacts at all does so well within it. */
  private static final long GRACE_NANOS = MILLISECONDS.toNanos(500);

  private Shutdowns() {}

  static ShutdownResult gracefully(
      ExecutorService pool, Duration timeout, Consumer<Runnable> cancel) {
    if (requireNonNull(timeout, "timeout").isNegative()) {
      throw new IllegalArgumentException("timeout must not be negative, but is " + timeout);
    }
    pool.shutdown();
    if (awaitTermination(pool, NANOSECONDS.convert(timeout))) {
      return new ShutdownResult(true, List.of());
    }
    List<Runnable> unstarted = pool.shutdownNow();
    unstarted.forEach(task -> cancelOrReport(task, cancel));
    return new ShutdownResult(awaitTermination(pool, GRACE_NANOS), unstarted);
  }

  /** Starts the core threads of a new pool. If that fails, nobody has the pool to shut it down. */
  static void prestartOrStop(ThreadPoolExecutor pool) {
    try {
      pool.prestartAllCoreThreads();
    } catch (Throwable noThread) {
      pool.shutdown();
      throw noThread;
    }
  }

  /** A future may run its owner's code as it is cancelled. That must not cost the others theirs. */
  static void cancelOrReport(Runnable task, Consumer<Runnable> cancel) {
    try {
      cancel.accept(task);
    } catch (RuntimeException failure) {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }
  }

  private static boolean awaitTermination(ExecutorService pool, long nanos) {
    try {
      return pool.awaitTermination(nanos, NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return pool.isTerminated();
    }
  }
}
