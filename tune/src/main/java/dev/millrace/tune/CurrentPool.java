package dev.millrace.tune;

/**
 * The pool that a user has today.
 *
 * @param coreThreads the threads that it keeps
 * @param maxThreads the most that it may have
 * @param queueCapacity the most tasks that may wait, or {@link #UNBOUNDED}
 * @param threadsFirst whether it grows before it queues, and not only once its queue is full
 */
public record CurrentPool(
    int coreThreads, int maxThreads, int queueCapacity, boolean threadsFirst) {
  /** The capacity of a queue without a bound. */
  public static final int UNBOUNDED = Sizing.UNBOUNDED;

  Sizing sizing() {
    return new Sizing(coreThreads, maxThreads, queueCapacity, threadsFirst, null);
  }
}
