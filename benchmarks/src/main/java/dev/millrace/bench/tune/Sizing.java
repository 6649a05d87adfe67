package dev.millrace.bench.tune;

/**
 * The limits of a pool. One that can grow does so before it queues.
 *
 * @param coreThreads the threads that it keeps
 * @param maxThreads the most that it may have
 * @param queueCapacity the most tasks that may wait
 */
record Sizing(int coreThreads, int maxThreads, int queueCapacity) {
  static Sizing fixed(int threads, int queueCapacity) {
    return new Sizing(threads, threads, queueCapacity);
  }

  boolean grows() {
    return coreThreads < maxThreads;
  }
}
