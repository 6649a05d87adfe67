package dev.millrace.policy;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The limits on a pool's threads and queue. An instance is immutable and always valid, so an
 * invalid change throws before it reaches a pool:
 *
 * <pre>{@code
 * pool.resize(limits -> limits.withThreads(16, 64).withQueueCapacity(5_000));
 * }</pre>
 */
public final class PoolLimits {
  private final int coreThreads;
  private final int maxThreads;
  private final int queueCapacity;
  private final Duration keepAlive;

  private PoolLimits(int coreThreads, int maxThreads, int queueCapacity, Duration keepAlive) {
    require(coreThreads >= 0, "coreThreads must not be negative, but is " + coreThreads);
    require(maxThreads >= 1, "maxThreads must be at least 1, but is " + maxThreads);
    require(
        maxThreads >= coreThreads,
        "maxThreads (" + maxThreads + ") must not be below coreThreads (" + coreThreads + ")");
    require(queueCapacity >= 0, "queueCapacity must not be negative, but is " + queueCapacity);
    require(
        !requireNonNull(keepAlive, "keepAlive").isNegative(),
        "keepAlive must not be negative, but is " + keepAlive);
    this.coreThreads = coreThreads;
    this.maxThreads = maxThreads;
    this.queueCapacity = queueCapacity;
    // Pools count in nanoseconds, so anything over 292 years is that long.
    this.keepAlive = Duration.ofNanos(NANOSECONDS.convert(keepAlive));
  }

  /**
   * Returns these limits.
   *
   * @param coreThreads the threads to keep when idle, 0 or more
   * @param maxThreads the most threads, at least 1 and at least the core size
   * @param queueCapacity the most tasks that may wait; 0 for direct hand-off
   * @param keepAlive how long a thread beyond the core waits for a task before it ends
   * @return the limits
   * @throws IllegalArgumentException naming the value that is out of range
   */
  public static PoolLimits of(
      int coreThreads, int maxThreads, int queueCapacity, Duration keepAlive) {
    return new PoolLimits(coreThreads, maxThreads, queueCapacity, keepAlive);
  }

  /** {@return the threads to keep when idle} */
  public int coreThreads() {
    return coreThreads;
  }

  /** {@return the most threads} */
  public int maxThreads() {
    return maxThreads;
  }

  /** {@return the most tasks that may wait, which is 0 for direct hand-off} */
  public int queueCapacity() {
    return queueCapacity;
  }

  /** {@return how long a thread beyond the core waits for a task before it ends} */
  public Duration keepAlive() {
    return keepAlive;
  }

  /**
   * {@return a copy with other numbers of threads}
   *
   * @param core the threads to keep when idle
   * @param max the most threads
   * @throws IllegalArgumentException unless {@code 0 <= core <= max} and {@code 1 <= max}
   */
  public PoolLimits withThreads(int core, int max) {
    return of(core, max, queueCapacity, keepAlive);
  }

  /**
   * {@return a copy with another bound on the queue}
   *
   * @param capacity the most tasks that may wait
   * @throws IllegalArgumentException if it is negative
   */
  public PoolLimits withQueueCapacity(int capacity) {
    return of(coreThreads, maxThreads, capacity, keepAlive);
  }

  /**
   * {@return a copy with another keep-alive time}
   *
   * @param time how long a thread beyond the core waits for a task
   * @throws IllegalArgumentException if it is negative
   */
  public PoolLimits withKeepAlive(Duration time) {
    return of(coreThreads, maxThreads, queueCapacity, time);
  }

  /**
   * {@return a copy with the limits that the properties give} A limit that has no property keeps
   * its value.
   *
   * <pre>
   * coreThreads=16
   * maxThreads=64
   * queueCapacity=5_000
   * keepAlive=30s
   * </pre>
   *
   * <p>A time needs its unit: {@code ns}, {@code us}, {@code ms}, {@code s}, {@code m}, {@code h}
   * or {@code d}. ISO 8601, as in {@code PT30S}, works too.
   *
   * @param properties any of the four keys above, and no other
   * @throws IllegalArgumentException naming an unknown key or a bad value
   */
  public PoolLimits with(Properties properties) {
    PropertyReader reader = new PropertyReader(properties);
    PoolLimits changed =
        of(
            reader.count("coreThreads", coreThreads),
            reader.count("maxThreads", maxThreads),
            reader.count("queueCapacity", queueCapacity),
            reader.time("keepAlive", keepAlive));
    reader.requireNoOthers();
    return changed;
  }

  @Override
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public boolean equals(@Nullable Object other) {
    return other instanceof PoolLimits that
        && coreThreads == that.coreThreads
        && maxThreads == that.maxThreads
        && queueCapacity == that.queueCapacity
        && keepAlive.equals(that.keepAlive);
  }

  @Override
  public int hashCode() {
    return Objects.hash(coreThreads, maxThreads, queueCapacity, keepAlive);
  }

  /** Describes the limits with the keys and values that {@link #with} reads. */
  @Override
  public String toString() {
    return ("coreThreads=" + coreThreads)
        + (", maxThreads=" + maxThreads)
        + (", queueCapacity=" + queueCapacity)
        + (", keepAlive=" + PropertyReader.format(keepAlive));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
