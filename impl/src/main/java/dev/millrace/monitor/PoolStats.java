package dev.millrace.monitor;

import java.time.Duration;
import java.util.Optional;

/**
 * An immutable snapshot of a pool, with a readable {@code toString}. Its figures are read one after
 * another, so they agree exactly only while the pool is at rest. Millrace implements this, and may
 * add methods.
 */
public interface PoolStats {
  /** {@return the pool's name, which is empty if it came from a constructor} */
  String name();

  /** {@return where it is in its life} */
  PoolState state();

  /** {@return the threads that it keeps when idle} */
  int coreThreads();

  /** {@return the most threads that it may have} */
  int maxThreads();

  /** {@return the most tasks that may wait} */
  int queueCapacity();

  /** {@return how long an idle thread waits for a task before it ends} */
  Duration keepAlive();

  /** {@return the threads that it has} */
  int threads();

  /** {@return the threads that are running a task} */
  int activeThreads();

  /** {@return the most threads that it has had at once} */
  int largestThreads();

  /** {@return the tasks that wait, or a scheduler's pending timers} */
  int queueDepth();

  /** {@return the tasks that it has accepted} Each run of a periodic task counts. */
  long submitted();

  /** {@return the tasks that its workers have finished with, those that failed included} */
  long completed();

  /**
   * {@return the tasks that threw} That includes tasks inside the pool's own futures, whether or
   * not anybody calls {@code get}. The pool cannot see a failure inside a future that was made
   * elsewhere, such as a {@code CompletableFuture}.
   */
  long failed();

  /**
   * {@return the tasks that went to the rejection handler, except those that waited and then got
   * in}
   */
  long rejected();

  /** {@return how long tasks waited to start, or timers were late, if the pool is timed} */
  Optional<Latencies> queueWait();

  /** {@return how long tasks ran, if the pool is timed} */
  Optional<Latencies> runTime();
}
