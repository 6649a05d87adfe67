package dev.millrace.bench.contender;

import java.util.concurrent.ThreadFactory;

/** What every contender is given. The suite implements this, and may add methods. */
public interface PoolSpec {
  /** Returns the fixed number of threads. */
  int workers();

  /** Returns how many tasks may wait before the pool rejects one. */
  int bound();

  /**
   * Returns the factory that the pool should use, so that the CPU time of threads that end is still
   * counted.
   */
  ThreadFactory threadFactory();

  /**
   * A thread that cannot come from {@link #threadFactory()} should call this just before it ends,
   * so that its CPU time is still counted.
   */
  void threadEnding();

  /**
   * Handles a task that the pool refuses: this either throws or counts the task. A pool that cannot
   * be given a handler throws {@code RejectedExecutionException} itself.
   */
  void reject(Runnable task);
}
