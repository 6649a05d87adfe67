package dev.millrace.engine;

import dev.millrace.task.QueuedTask;
import dev.millrace.task.TaskCanceller;

/**
 * Runs a task between the pool's hooks, and reports what happened.
 *
 * @param hooks are given the submitted object, never a wrapper
 * @param hasTaskHooks false if the hooks around a task are known to do nothing
 * @param listener times and counts
 * @param canceller reaches the future of a task that will not run
 */
public record TaskRunner(
    PoolHooks hooks, boolean hasTaskHooks, TaskListener listener, TaskCanceller canceller) {
  /** See {@link TaskListener#run} for the times. */
  long run(Runnable entry, long lastEnd) {
    if (hasTaskHooks) {
      runBetweenHooks(entry);
      return TaskListener.NO_TIME; // A hook's time is no part of the next task's.
    }
    return runAndReport(entry, lastEnd);
  }

  private void runBetweenHooks(Runnable entry) {
    Runnable task = QueuedTask.submitted(entry);
    hooks.beforeExecute(Thread.currentThread(), task);
    try {
      runAndReport(entry, TaskListener.NO_TIME);
    } catch (Throwable failure) {
      hooks.afterExecute(task, failure);
      throw failure;
    }
    hooks.afterExecute(task, null);
  }

  private long runAndReport(Runnable entry, long lastEnd) {
    try {
      return listener.run(entry, lastEnd);
    } catch (Throwable failure) {
      listener.failures().accept(failure);
      Runnable task = QueuedTask.submitted(entry);
      if (task != entry) {
        canceller.cancel(task); // A decorator may have thrown before it ran the future.
      }
      throw failure;
    }
  }

  void terminated() {
    try {
      hooks.terminated();
    } finally {
      listener.terminated();
    }
  }
}
