package dev.millrace.engine;

import dev.millrace.task.QueuedTask;
import dev.millrace.task.TaskCanceller;

/**
 * Runs a task between the pool's hooks, and reports what happened.
 *
 * @param hooks are given the submitted object, never a wrapper
 * @param listener times and counts
 * @param canceller reaches the future of a task that will not run
 */
public record TaskRunner(PoolHooks hooks, TaskListener listener, TaskCanceller canceller) {
  void run(Runnable entry) {
    Runnable task = QueuedTask.submitted(entry);
    hooks.beforeExecute(Thread.currentThread(), task);
    try {
      listener.run(entry);
    } catch (Throwable failure) {
      listener.failures().accept(failure);
      if (task != entry) {
        canceller.cancel(task); // A decorator may have thrown before it ran the future.
      }
      hooks.afterExecute(task, failure);
      throw failure;
    }
    hooks.afterExecute(task, null);
  }

  void terminated() {
    try {
      hooks.terminated();
    } finally {
      listener.terminated();
    }
  }
}
