package dev.millrace.policy;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The limits on a pool's threads and queue, and its bounds in time. An instance is immutable and
 * always valid, so an invalid change throws before it reaches a pool:
 *
 * <pre>{@code
 * pool.resize(limits -> limits.withThreads(16, 64).withQueueCapacity(5_000));
 * }</pre>
 */
public final class PoolLimits {
  /**
   * The most threads that a change through JMX or {@code millrace-control} may ask for, unless the
   * pool's owner allows more. It stops a typing error from starting thousands of threads. It does
   * not bind a builder, {@code resize} or a setter.
   */
  public static final int DEFAULT_THREAD_CEILING = 2_000;

  private final int coreThreads;
  private final int maxThreads;
  private final int queueCapacity;
  private final Duration keepAlive;

  /** The bounds in time that are on. */
  private final Map<Bound, Duration> bounds;

  private enum Bound {
    WAIT("rejectIfWaitExceeds"),
    EXPIRY("expireAfter"),
    RUN("interruptAfter");

    final String key;

    Bound(String key) {
      this.key = key;
    }
  }

  private PoolLimits(
      int coreThreads,
      int maxThreads,
      int queueCapacity,
      Duration keepAlive,
      Map<Bound, Duration> bounds) {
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
    this.keepAlive = inNanos(keepAlive);
    this.bounds = bounds;
  }

  /**
   * Returns these limits, with no bound in time.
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
    return new PoolLimits(coreThreads, maxThreads, queueCapacity, keepAlive, Map.of());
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

  /** {@return the longest predicted wait with which a task is accepted, if that bound is on} */
  public Optional<Duration> rejectIfWaitExceeds() {
    return Optional.ofNullable(bounds.get(Bound.WAIT));
  }

  /** {@return the longest wait after which a task is still run, if that bound is on} */
  public Optional<Duration> expireAfter() {
    return Optional.ofNullable(bounds.get(Bound.EXPIRY));
  }

  /** {@return the longest run before a task is interrupted, if that bound is on} */
  public Optional<Duration> interruptAfter() {
    return Optional.ofNullable(bounds.get(Bound.RUN));
  }

  /**
   * {@return a copy with other numbers of threads}
   *
   * @param core the threads to keep when idle
   * @param max the most threads
   * @throws IllegalArgumentException unless {@code 0 <= core <= max} and {@code 1 <= max}
   */
  public PoolLimits withThreads(int core, int max) {
    return new PoolLimits(core, max, queueCapacity, keepAlive, bounds);
  }

  /**
   * {@return a copy with another bound on the queue}
   *
   * @param capacity the most tasks that may wait
   * @throws IllegalArgumentException if it is negative
   */
  public PoolLimits withQueueCapacity(int capacity) {
    return new PoolLimits(coreThreads, maxThreads, capacity, keepAlive, bounds);
  }

  /**
   * {@return a copy with another keep-alive time}
   *
   * @param time how long a thread beyond the core waits for a task
   * @throws IllegalArgumentException if it is negative
   */
  public PoolLimits withKeepAlive(Duration time) {
    return new PoolLimits(coreThreads, maxThreads, queueCapacity, time, bounds);
  }

  /**
   * {@return a copy with another value for {@link #rejectIfWaitExceeds}}
   *
   * @param time above 0, or null to turn the bound off
   * @throws IllegalArgumentException if it is 0 or negative
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public PoolLimits withRejectIfWaitExceeds(@Nullable Duration time) {
    return withBound(Bound.WAIT, time);
  }

  /**
   * {@return a copy with another value for {@link #expireAfter}}
   *
   * @param time above 0, or null to turn the bound off
   * @throws IllegalArgumentException if it is 0 or negative
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public PoolLimits withExpireAfter(@Nullable Duration time) {
    return withBound(Bound.EXPIRY, time);
  }

  /**
   * {@return a copy with another value for {@link #interruptAfter}}
   *
   * @param time above 0, or null to turn the bound off
   * @throws IllegalArgumentException if it is 0 or negative
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public PoolLimits withInterruptAfter(@Nullable Duration time) {
    return withBound(Bound.RUN, time);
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
   * rejectIfWaitExceeds=200ms
   * expireAfter=1s
   * interruptAfter=off
   * </pre>
   *
   * <p>A time needs its unit: {@code ns}, {@code us}, {@code ms}, {@code s}, {@code m}, {@code h}
   * or {@code d}. ISO 8601, as in {@code PT30S}, works too. The last three keys also take {@code
   * off}.
   *
   * @param properties any of the keys above, and no other
   * @throws IllegalArgumentException naming an unknown key or a bad value
   */
  public PoolLimits with(Properties properties) {
    PropertyReader reader = new PropertyReader(properties);
    PoolLimits changed =
        new PoolLimits(
            reader.count("coreThreads", coreThreads),
            reader.count("maxThreads", maxThreads),
            reader.count("queueCapacity", queueCapacity),
            reader.time("keepAlive", keepAlive),
            bounds);
    for (Bound bound : Bound.values()) {
      changed = changed.withBound(bound, reader.timeOrOff(bound.key, bounds.get(bound)));
    }
    reader.requireNoOthers();
    return changed;
  }

  /**
   * {@return every key of {@link #with}, in order, with a value that it reads back} A bound in time
   * that is off has the value {@code off}.
   */
  public Map<String, String> toMap() {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("coreThreads", String.valueOf(coreThreads));
    values.put("maxThreads", String.valueOf(maxThreads));
    values.put("queueCapacity", String.valueOf(queueCapacity));
    values.put("keepAlive", PropertyReader.format(keepAlive));
    for (Bound bound : Bound.values()) {
      Duration time = bounds.get(bound);
      values.put(bound.key, time == null ? PropertyReader.OFF : PropertyReader.format(time));
    }
    return values;
  }

  @Override
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public boolean equals(@Nullable Object other) {
    return other instanceof PoolLimits that
        && coreThreads == that.coreThreads
        && maxThreads == that.maxThreads
        && queueCapacity == that.queueCapacity
        && keepAlive.equals(that.keepAlive)
        && bounds.equals(that.bounds);
  }

  @Override
  public int hashCode() {
    return Objects.hash(coreThreads, maxThreads, queueCapacity, keepAlive, bounds);
  }

  /** Describes the limits with the keys and values that {@link #with} reads. */
  @Override
  public String toString() {
    return toMap().entrySet().stream()
        .filter(limit -> !limit.getValue().equals(PropertyReader.OFF))
        .map(limit -> limit.getKey() + "=" + limit.getValue())
        .collect(joining(", "));
  }

  private PoolLimits withBound(Bound bound, @Nullable Duration time) {
    Map<Bound, Duration> changed = new TreeMap<>(bounds);
    if (time == null) {
      changed.remove(bound);
    } else {
      require(!time.isNegative() && !time.isZero(), bound.key + " must be above 0, but is " + time);
      changed.put(bound, inNanos(time));
    }
    return new PoolLimits(coreThreads, maxThreads, queueCapacity, keepAlive, changed);
  }

  /** Pools count in nanoseconds, so anything over 292 years is that long. */
  private static Duration inNanos(Duration time) {
    return Duration.ofNanos(NANOSECONDS.convert(time));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
