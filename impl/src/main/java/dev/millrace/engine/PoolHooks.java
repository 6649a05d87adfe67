package dev.millrace.engine;

import org.jspecify.annotations.Nullable;

/**
 * What the engine asks of its facade. These run users' code, so never with a lock held that workers
 * need.
 */
public interface PoolHooks {
  /** Returns an unstarted thread that will run {@code worker}, or null to refuse. */
  @Nullable Thread newThread(Runnable worker);

  /** Runs on the worker before each task. If it throws, the task is skipped. */
  void beforeExecute(Thread thread, Runnable task);

  /** Runs the task. */
  default void run(Runnable task) {
    task.run();
  }

  /** Runs on the worker once after each task, with what the task threw. */
  void afterExecute(Runnable task, @Nullable Throwable failure);

  /** Whether a queued task has been cancelled, so that running it would do nothing. */
  default boolean isCancelled(Runnable task) {
    return false;
  }

  /** Is told that such a task has been taken out of the queue. */
  default void purged(Runnable task) {}

  /** Runs once, when the pool has ended. */
  void terminated();
}
