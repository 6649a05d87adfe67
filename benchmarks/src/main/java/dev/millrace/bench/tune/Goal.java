package dev.millrace.bench.tune;

/**
 * What a pool is wanted for.
 *
 * @param traffic the load
 * @param p99Nanos the time from arrival to completion that 99% of tasks must keep to
 * @param headroom the multiple of the load at which they must still do so
 * @param maxThreads the most threads that it may have
 * @param cores the processors that they share
 */
public record Goal(Traffic traffic, long p99Nanos, double headroom, int maxThreads, int cores) {
  /** The share of tasks that may miss a p99. */
  static final double ALLOWED_MISSES = 0.01;

  Traffic withHeadroom() {
    return traffic.at(traffic.rate() * headroom);
  }
}
