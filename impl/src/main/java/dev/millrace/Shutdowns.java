package dev.millrace;

import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** Steps that several ways of ending a pool share. */
final class Shutdowns {

  private Shutdowns() {}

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
}
