package dev.millrace.tune;

import org.jspecify.annotations.Nullable;

/**
 * The limits of a pool.
 *
 * @param coreThreads the threads that it keeps
 * @param maxThreads the most that it may have
 * @param queueCapacity the most tasks that may wait, or {@link #UNBOUNDED}
 * @param threadsFirst whether it grows before it queues, and not only once its queue is full
 * @param waitBound its {@code shedLoad}, if it has one
 */
record Sizing(
    int coreThreads,
    int maxThreads,
    int queueCapacity,
    boolean threadsFirst,
    @Nullable WaitBound waitBound) {
  static final int UNBOUNDED = Integer.MAX_VALUE;

  static Sizing fixed(int threads, int queueCapacity) {
    return new Sizing(threads, threads, queueCapacity, false, null);
  }

  boolean grows() {
    return coreThreads < maxThreads;
  }

  boolean isUnbounded() {
    return queueCapacity == UNBOUNDED;
  }

  /** Returns the most threads that it can ever have. */
  int reachableThreads() {
    return threadsWithBacklog(Double.POSITIVE_INFINITY);
  }

  /** Returns the most threads that it has while no more than so many tasks wait. */
  int threadsWithBacklog(double tasks) {
    boolean reachesMax = threadsFirst || (!isUnbounded() && tasks >= queueCapacity);
    return reachesMax ? maxThreads : Math.max(1, coreThreads);
  }
}
