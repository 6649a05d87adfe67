package dev.millrace.observe;

import dev.millrace.policy.PoolLimits;

/**
 * Stops a typing error in a JMX client from starting thousands of threads.
 *
 * @param built the limits that the pool was built with, to which it may always go back
 */
record ThreadCeiling(int threads, PoolLimits built) {
  /** Returns the wanted limits, or throws if they raise a number of threads past the ceiling. */
  PoolLimits check(PoolLimits present, PoolLimits wanted) {
    check("coreThreads", wanted.coreThreads(), present.coreThreads(), built.coreThreads());
    check("maxThreads", wanted.maxThreads(), present.maxThreads(), built.maxThreads());
    return wanted;
  }

  private void check(String key, int wanted, int present, int atFirst) {
    if (wanted > threads && wanted > Math.max(present, atFirst)) {
      throw new IllegalArgumentException(
          key
              + " must not pass its ceiling of "
              + threads
              + ". The application can lift that with the builder's jmx(threadCeiling)");
    }
  }
}
