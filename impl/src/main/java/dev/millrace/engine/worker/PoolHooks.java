package dev.millrace.engine.worker;

import org.jspecify.annotations.Nullable;

/**
 * The methods of a pool that its subclasses can override. They run users' code, so the engine never
 * calls them while it holds a lock that workers need.
 */
public interface PoolHooks {
  /** Returns an unstarted thread that will run {@code worker}, or null to refuse. */
  @Nullable Thread newThread(Runnable worker);

  /** Runs on the worker before each task. If it throws, the task is skipped. */
  void beforeExecute(Thread thread, Runnable task);

  /** Runs on the worker once after each task, with what the task threw. */
  void afterExecute(Runnable task, @Nullable Throwable failure);

  /** Runs once, when the pool has ended. */
  void terminated();
}
