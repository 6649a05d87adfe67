package dev.millrace.bench.contender;

import java.util.concurrent.ThreadFactory;

/** What every contender is given. The suite implements this, and may add methods. */
public interface PoolSpec {
  /** Returns the fixed number of threads. */
  int workers();

  /** Returns how many tasks may wait before the pool rejects one. */
  int bound();

  /** Returns where the threads should come from, so that those which end are still charged. */
  ThreadFactory threadFactory();

  /**
   * Should be called, as its last act, by a thread that cannot come from {@link #threadFactory()},
   * for the same reason.
   */
  void threadEnding();

  /**
   * Is the handler for a task that the pool will not take: it throws, or counts the task. A pool
   * with no hook for a handler throws {@code RejectedExecutionException} itself.
   */
  void reject(Runnable task);
}
