package dev.millrace.bench.workload.service;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A histogram of waits, in a form that a timeline can hold.
 *
 * @param byMicros how many callers waited for about so many microseconds
 */
public record WaitCounts(@JsonValue SortedMap<Long, Long> byMicros) {
  /** Buckets are this factor apart, so a wait is off by at most 1%. */
  private static final double STEP = 1.02;

  /** Checks the figures, since they are read from users' folders. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public WaitCounts {
    byMicros.forEach(
        (micros, count) -> {
          if (micros < 0 || count < 0) {
            throw new IllegalArgumentException("a wait or its count is negative");
          }
        });
    byMicros = Collections.unmodifiableSortedMap(new TreeMap<>(byMicros));
  }

  static WaitCounts ofSeconds(List<Double> waits) {
    SortedMap<Long, Long> counts = new TreeMap<>();
    waits.forEach(seconds -> counts.merge(bucket(seconds * 1e6), 1L, Long::sum));
    return new WaitCounts(counts);
  }

  /** Returns how many waits it holds. */
  public long count() {
    return byMicros.values().stream().mapToLong(Long::longValue).sum();
  }

  /**
   * Returns the wait, in microseconds, that this percentage of the callers did not exceed.
   *
   * @throws IllegalStateException if it holds no waits
   */
  public long percentile(int percent) {
    double left = Math.max(1, (double) count() * percent / 100);
    for (Map.Entry<Long, Long> bucket : byMicros.entrySet()) {
      left -= bucket.getValue();
      if (left <= 0) {
        return bucket.getKey();
      }
    }
    throw new IllegalStateException("There are no waits");
  }

  WaitCounts plus(WaitCounts other) {
    SortedMap<Long, Long> sum = new TreeMap<>(byMicros);
    other.byMicros.forEach((micros, count) -> sum.merge(micros, count, Long::sum));
    return new WaitCounts(sum);
  }

  private static long bucket(double micros) {
    long steps = Math.round(Math.log(Math.max(1, micros)) / Math.log(STEP));
    return Math.round(Math.pow(STEP, (double) steps));
  }
}
