package dev.millrace.tune;

import org.jspecify.annotations.Nullable;

/**
 * A trial that is to be run.
 *
 * @param purpose what it is for
 * @param sizing the pool
 * @param traffic the load
 * @param downstreamLimit the most calls that may be downstream at once, if there is a limit
 * @param goalNanos the time after which a task is late
 * @param warmUpNanos how long tasks arrive before any is counted
 * @param measuredNanos how long they arrive after that
 * @param drainNanos the longest wait for the last of them
 * @param seed chooses the arrivals and the tasks' times
 */
record TrialPlan(
    Purpose purpose,
    Sizing sizing,
    Traffic traffic,
    @Nullable Integer downstreamLimit,
    long goalNanos,
    long warmUpNanos,
    long measuredNanos,
    long drainNanos,
    long seed) {

  enum Purpose {
    SEARCH("search"),
    CONFIRMATION("confirmation"),
    COMPARISON("comparison"),
    CURRENT("current pool"),
    RATE_LIMIT("rate limit"),
    NO_HEADROOM("no headroom"),
    CURVE("curve");

    final String label;

    Purpose(String label) {
      this.label = label;
    }
  }

  long arrivalNanos() {
    return warmUpNanos + measuredNanos;
  }

  /** Returns the longest that it can take. */
  long nanos() {
    return arrivalNanos() + drainNanos;
  }
}
