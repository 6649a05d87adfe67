package dev.millrace.control;

import dev.millrace.policy.PoolLimits;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A pool's figures at one moment.
 *
 * @param stats has the keys of {@link PoolStats#toMap}, as far as this kind of pool has the figures
 */
record PoolReading(Instant time, long nanos, Map<String, Object> stats) {
  static PoolReading of(RegisteredPool pool) {
    Map<String, Object> stats =
        pool.managed().map(own -> own.stats().toMap()).orElseGet(() -> statsOf(pool.adapter));
    return new PoolReading(Instant.now(), System.nanoTime(), stats);
  }

  private static Map<String, Object> statsOf(ControlledPool pool) {
    PoolLimits limits = pool.limits();
    Map<String, Object> stats = new LinkedHashMap<>();
    stats.put("coreThreads", limits.coreThreads());
    stats.put("maxThreads", limits.maxThreads());
    stats.put("queueCapacity", limits.queueCapacity());
    stats.put("threads", pool.threads());
    stats.put("activeThreads", pool.activeThreads());
    stats.put("queueDepth", pool.queueDepth());
    pool.completed().ifPresent(count -> stats.put("completed", count));
    pool.rejected().ifPresent(count -> stats.put("rejected", count));
    return stats;
  }

  /**
   * Compares the figures that are cheap to read. A pool that has started no task can change few
   * others.
   */
  boolean stillHoldsFor(RegisteredPool pool) {
    ControlledPool now = pool.adapter;
    return now.activeThreads() == 0
        && now.threads() == number("threads")
        && now.queueDepth() == number("queueDepth")
        && now.completed().equals(count("completed"))
        && pool.knownLimits.maxThreads() == number("maxThreads")
        && pool.knownLimits.queueCapacity() == number("queueCapacity");
  }

  OptionalLong count(String key) {
    return stats.get(key) instanceof Number count
        ? OptionalLong.of(count.longValue())
        : OptionalLong.empty();
  }

  /** Returns NaN, which fails every comparison, if this pool has no such figure. */
  double number(String key) {
    return stats.get(key) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  double waitP99Millis() {
    return stats.get("queueWait") instanceof Map<?, ?> waits
            && waits.get("p99Millis") instanceof Number p99
        ? p99.doubleValue()
        : Double.NaN;
  }

  /** Returns how fast a counter has risen since an earlier reading, or NaN. */
  double perSecond(String key, PoolReading before) {
    return Math.max(0, number(key) - before.number(key)) * 1e9 / Math.max(1, nanos - before.nanos);
  }
}
