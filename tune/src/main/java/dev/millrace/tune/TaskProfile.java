package dev.millrace.tune;

/**
 * What a task takes when it has the machine to itself.
 *
 * @param cpuNanos its mean time on a core
 * @param blockedNanos its mean time off one
 * @param variation the standard deviation of its whole time, over the mean
 * @param p99Nanos the 99th percentile of its whole time, or a lower bound of that
 * @param downstreamNanos the mean time for which it counts against a limit downstream
 */
record TaskProfile(
    long cpuNanos, long blockedNanos, double variation, long p99Nanos, long downstreamNanos) {
  /** Returns the mean of its whole time, which is never 0. */
  long nanos() {
    return Math.max(1, cpuNanos + blockedNanos);
  }
}
