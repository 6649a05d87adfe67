package dev.millrace.task;

/** Reaches the future of a submitted task, even where a wrapper hides that future. */
public interface TaskCanceller {
  /** Whether the task's future has been cancelled, so that running the task would do nothing. */
  boolean isCancelled(Runnable task);

  /** Cancels whatever waits for a task that will never run. */
  void cancel(Runnable task);

  /**
   * Cancels one task of many. A future may run its owner's code as it is cancelled. If that code
   * throws, the thread's uncaught-exception handler is told, and the caller goes on to the next.
   */
  default void cancelOrReport(Runnable task) {
    try {
      cancel(task);
    } catch (RuntimeException failure) {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }
  }
}
