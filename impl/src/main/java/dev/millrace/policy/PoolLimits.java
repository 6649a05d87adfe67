package dev.millrace.policy;

import static dev.millrace.policy.Limit.CORE_THREADS;
import static dev.millrace.policy.Limit.EXPIRE_AFTER;
import static dev.millrace.policy.Limit.INTERRUPT_AFTER;
import static dev.millrace.policy.Limit.KEEP_ALIVE;
import static dev.millrace.policy.Limit.MAX_THREADS;
import static dev.millrace.policy.Limit.QUEUE_CAPACITY;
import static dev.millrace.policy.Limit.QUEUE_WEIGHT;
import static dev.millrace.policy.Limit.REJECT_IF_WAIT_EXCEEDS;
import static dev.millrace.policy.Limit.SHED_LOAD;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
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

  /** A limit that is off has no entry. */
  private final Map<Limit, Object> values;

  private PoolLimits(Map<Limit, Object> wanted) {
    values = new EnumMap<>(wanted);
    for (Map.Entry<Limit, Object> entry : values.entrySet()) {
      entry.setValue(entry.getKey().type.checked(entry.getKey().key(), entry.getValue()));
    }
    values.remove(QUEUE_WEIGHT, Long.MAX_VALUE);
    if (maxThreads() < coreThreads()) {
      throw new IllegalArgumentException(
          "maxThreads ("
              + maxThreads()
              + ") must not be below coreThreads ("
              + coreThreads()
              + ")");
    }
  }

  /**
   * Returns these limits, with no bound in time or on weight.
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
    return new PoolLimits(
        Map.of(
            CORE_THREADS,
            coreThreads,
            MAX_THREADS,
            maxThreads,
            QUEUE_CAPACITY,
            queueCapacity,
            KEEP_ALIVE,
            requireNonNull(keepAlive, "keepAlive")));
  }

  /** {@return the threads to keep when idle} */
  public int coreThreads() {
    return count(CORE_THREADS);
  }

  /** {@return the most threads} */
  public int maxThreads() {
    return count(MAX_THREADS);
  }

  /** {@return the most tasks that may wait, which is 0 for direct hand-off} */
  public int queueCapacity() {
    return count(QUEUE_CAPACITY);
  }

  /** {@return how long a thread beyond the core waits for a task before it ends} */
  public Duration keepAlive() {
    return time(KEEP_ALIVE).orElseThrow();
  }

  /** {@return the longest wait in a burst, if the pool sheds load} */
  public Optional<Duration> shedLoad() {
    return time(SHED_LOAD);
  }

  /** {@return the longest predicted wait with which a task is accepted, if that bound is on} */
  public Optional<Duration> rejectIfWaitExceeds() {
    return time(REJECT_IF_WAIT_EXCEEDS);
  }

  /** {@return the longest wait after which a task is still run, if that bound is on} */
  public Optional<Duration> expireAfter() {
    return time(EXPIRE_AFTER);
  }

  /** {@return the longest run before a task is interrupted, if that bound is on} */
  public Optional<Duration> interruptAfter() {
    return time(INTERRUPT_AFTER);
  }

  /** {@return the most that the waiting tasks may weigh, if that bound is on} */
  public OptionalLong queueWeight() {
    return values.get(QUEUE_WEIGHT) instanceof Long most
        ? OptionalLong.of(most)
        : OptionalLong.empty();
  }

  /**
   * {@return a copy with another value for {@link #queueWeight}} Only a pool that was built with a
   * weigher takes it.
   *
   * @param most at least 1. {@code Long.MAX_VALUE} is no bound, and so turns it off
   * @throws IllegalArgumentException if it is below 1
   */
  public PoolLimits withQueueWeight(long most) {
    return withValue(QUEUE_WEIGHT, most);
  }

  /**
   * {@return a copy with other numbers of threads}
   *
   * @param core the threads to keep when idle
   * @param max the most threads
   * @throws IllegalArgumentException unless {@code 0 <= core <= max} and {@code 1 <= max}
   */
  public PoolLimits withThreads(int core, int max) {
    Map<Limit, Object> changed = new EnumMap<>(values);
    changed.put(CORE_THREADS, core);
    changed.put(MAX_THREADS, max);
    return new PoolLimits(changed);
  }

  /**
   * {@return a copy with another bound on the queue}
   *
   * @param capacity the most tasks that may wait
   * @throws IllegalArgumentException if it is negative
   */
  public PoolLimits withQueueCapacity(int capacity) {
    return withValue(QUEUE_CAPACITY, capacity);
  }

  /**
   * {@return a copy with another keep-alive time}
   *
   * @param time how long a thread beyond the core waits for a task
   * @throws IllegalArgumentException if it is negative
   */
  public PoolLimits withKeepAlive(Duration time) {
    return withValue(KEEP_ALIVE, requireNonNull(time, "keepAlive"));
  }

  /**
   * {@return a copy with another value for {@link #shedLoad}}
   *
   * @param longestWait above 0, or null to turn shedding off
   * @throws IllegalArgumentException if it is 0 or negative
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public PoolLimits withShedLoad(@Nullable Duration longestWait) {
    return withValue(SHED_LOAD, longestWait);
  }

  /**
   * {@return a copy with another value for {@link #rejectIfWaitExceeds}}
   *
   * @param time above 0, or null to turn the bound off
   * @throws IllegalArgumentException if it is 0 or negative
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public PoolLimits withRejectIfWaitExceeds(@Nullable Duration time) {
    return withValue(REJECT_IF_WAIT_EXCEEDS, time);
  }

  /**
   * {@return a copy with another value for {@link #expireAfter}}
   *
   * @param time above 0, or null to turn the bound off
   * @throws IllegalArgumentException if it is 0 or negative
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public PoolLimits withExpireAfter(@Nullable Duration time) {
    return withValue(EXPIRE_AFTER, time);
  }

  /**
   * {@return a copy with another value for {@link #interruptAfter}}
   *
   * @param time above 0, or null to turn the bound off
   * @throws IllegalArgumentException if it is 0 or negative
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public PoolLimits withInterruptAfter(@Nullable Duration time) {
    return withValue(INTERRUPT_AFTER, time);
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
   * shedLoad=200ms
   * rejectIfWaitExceeds=off
   * expireAfter=1s
   * interruptAfter=off
   * queueWeight=67_108_864
   * </pre>
   *
   * <p>A time needs its unit: {@code ns}, {@code us}, {@code ms}, {@code s}, {@code m}, {@code h}
   * or {@code d}. ISO 8601, as in {@code PT30S}, works too. The last five keys also take {@code
   * off}.
   *
   * @param properties any of the {@linkplain Limit#keys keys}, and no other
   * @throws IllegalArgumentException naming an unknown key or a bad value
   */
  public PoolLimits with(Properties properties) {
    Map<Limit, Object> changed = new EnumMap<>(values);
    PropertyReader.read(properties)
        .forEach(
            (limit, text) ->
                changed.compute(
                    limit, (same, old) -> limit.type.parse(limit.key(), text).orElse(null)));
    return new PoolLimits(changed);
  }

  /**
   * {@return every key of {@link #with}, in order, with a value that it reads back} A bound that is
   * off has the value {@code off}.
   */
  public Map<String, String> toMap() {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Limit limit : Limit.values()) {
      texts.put(limit.key(), LimitType.format(values.get(limit)));
    }
    return texts;
  }

  @Override
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public boolean equals(@Nullable Object other) {
    return other instanceof PoolLimits that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  /** Describes the limits with the keys and values that {@link #with} reads. */
  @Override
  public String toString() {
    return values.entrySet().stream()
        .map(limit -> limit.getKey().key() + "=" + LimitType.format(limit.getValue()))
        .collect(joining(", "));
  }

  private int count(Limit limit) {
    return (Integer) requireNonNull(values.get(limit));
  }

  private Optional<Duration> time(Limit limit) {
    return Optional.ofNullable((Duration) values.get(limit));
  }

  /** Null turns the limit off. */
  private PoolLimits withValue(Limit limit, @Nullable Object value) {
    Map<Limit, Object> changed = new EnumMap<>(values);
    if (value == null) {
      changed.remove(limit);
    } else {
      changed.put(limit, value);
    }
    return new PoolLimits(changed);
  }
}
