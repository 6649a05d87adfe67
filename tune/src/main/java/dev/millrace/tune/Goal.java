package dev.millrace.tune;

import org.jspecify.annotations.Nullable;

/**
 * What a pool is wanted for.
 *
 * @param traffic the load
 * @param p99Nanos the time from arrival to completion that 99% of tasks must keep to
 * @param headroom the multiple of the load at which they must still do so
 * @param maxThreads the most threads that it may have
 * @param cores the processors that they share
 * @param downstreamLimit the most calls that what the tasks wait for takes at once, if it has a
 *     limit
 */
public record Goal(
    Traffic traffic,
    long p99Nanos,
    double headroom,
    int maxThreads,
    int cores,
    @Nullable Integer downstreamLimit) {
  /** The share of tasks that may miss a p99. */
  static final double ALLOWED_MISSES = 0.01;

  Traffic withHeadroom() {
    return traffic.at(traffic.rate() * headroom);
  }

  /** Below this rate of service the queue grows for ever, or too much of each burst is late. */
  double leastRate(Traffic load) {
    return Math.max(load.rate(), (1 - ALLOWED_MISSES) * load.rateToClear((double) p99Nanos));
  }
}
