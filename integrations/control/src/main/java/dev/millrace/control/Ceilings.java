package dev.millrace.control;

import dev.millrace.policy.PoolLimits;

/** The most threads and the largest queue that a change may ask for. */
record Ceilings(int threads, int queueCapacity) {
  static final Ceilings NONE = new Ceilings(Integer.MAX_VALUE, Integer.MAX_VALUE);

  Ceilings {
    if (threads < 1 || queueCapacity < 1) {
      throw new IllegalArgumentException(
          "Ceilings must be at least 1, but are " + threads + " and " + queueCapacity);
    }
  }

  /** A pool that its owner made larger may stay so, or shrink. */
  void check(PoolLimits present, PoolLimits wanted) {
    check("coreThreads", present.coreThreads(), wanted.coreThreads(), threads);
    check("maxThreads", present.maxThreads(), wanted.maxThreads(), threads);
    check("queueCapacity", present.queueCapacity(), wanted.queueCapacity(), queueCapacity);
  }

  private static void check(String key, int present, int wanted, int ceiling) {
    if (wanted > ceiling && wanted > present) {
      throw new IllegalArgumentException(key + " must not pass its ceiling of " + ceiling);
    }
  }
}
