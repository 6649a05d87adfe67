package dev.millrace.time;

import dev.millrace.monitor.Latencies;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's recent times. It has 16 buckets for each power of two that is in use. It keeps two
 * epochs of about a minute each: the present one and the one before.
 *
 * <p>Only its worker writes it, with plain stores. A reader may miss the last few.
 */
public final class Histogram {
  private static final int SUB_BITS = 4;
  private static final int ROW_LENGTH = 1 << SUB_BITS;
  private static final int ROWS = Long.SIZE - SUB_BITS;

  /** An epoch is 2^36 ns, or 69 seconds. */
  private static final int EPOCH_BITS = 36;

  private static final class Epoch {
    final long number;
    final long[] @Nullable [] rows = new long[ROWS][];
    long tasks;

    Epoch(long number) {
      this.number = number;
    }

    void add(int bucket, long weight) {
      long[] row = rows[bucket >> SUB_BITS];
      if (row == null) {
        row = new long[ROW_LENGTH];
        rows[bucket >> SUB_BITS] = row;
      }
      row[bucket & (ROW_LENGTH - 1)] += weight;
    }

    void addTo(Epoch sum) {
      sum.tasks += tasks;
      for (int power = 0; power < ROWS; power++) {
        long[] row = rows[power];
        for (int i = 0; row != null && i < ROW_LENGTH; i++) {
          sum.add(power * ROW_LENGTH + i, row[i]);
        }
      }
    }
  }

  // An epoch is kept in the place for its parity, and so replaces the last but one.
  private @Nullable Epoch even;
  private @Nullable Epoch odd;

  Histogram() {}

  /**
   * Counts one task. This never throws.
   *
   * @param weight how many tasks the time stands for, which is 0 if it is not known
   */
  void record(long nanos, int weight, long now) {
    try {
      Epoch epoch = epoch(now >> EPOCH_BITS);
      epoch.tasks++;
      if (weight > 0) {
        epoch.add(bucketOf(Math.max(0, nanos)), weight);
      }
    } catch (OutOfMemoryError heapIsFull) {
      // Losing a time is better than failing the task.
    }
  }

  /** Adds the recent times of another. */
  void add(Histogram other, long now) {
    long present = now >> EPOCH_BITS;
    for (long number = present - 1; number <= present; number++) {
      Epoch theirs = other.placeOf(number);
      if (theirs != null && theirs.number == number) {
        theirs.addTo(epoch(number));
      }
    }
  }

  /** Returns the recent times of all these. */
  public static Latencies sum(List<Histogram> histograms, long now) {
    Epoch sum = new Epoch(0);
    for (Histogram histogram : histograms) {
      for (int parity = 0; parity < 2; parity++) {
        Epoch epoch = histogram.placeOf(parity);
        if (epoch != null && epoch.number >= (now >> EPOCH_BITS) - 1) {
          epoch.addTo(sum);
        }
      }
    }
    return new Reading(sum);
  }

  private @Nullable Epoch placeOf(long number) {
    return (number & 1) == 0 ? even : odd;
  }

  private Epoch epoch(long number) {
    Epoch epoch = placeOf(number);
    if (epoch != null && epoch.number == number) {
      return epoch;
    }
    epoch = new Epoch(number);
    if ((number & 1) == 0) {
      even = epoch;
    } else {
      odd = epoch;
    }
    return epoch;
  }

  private static int bucketOf(long nanos) {
    int shift = Math.max(0, Long.SIZE - 1 - SUB_BITS - Long.numberOfLeadingZeros(nanos));
    return (shift << SUB_BITS) + (int) (nanos >> shift);
  }

  private static long middleOf(int bucket) {
    int shift = Math.max(0, (bucket >> SUB_BITS) - 1);
    return ((long) (bucket - (shift << SUB_BITS)) << shift) + ((1L << shift) >> 1);
  }

  private static final class Reading implements Latencies {
    private final long[] weights = new long[ROWS * ROW_LENGTH];
    private final long totalWeight;
    private final long count;

    Reading(Epoch sum) {
      for (int power = 0; power < ROWS; power++) {
        long[] row = sum.rows[power];
        if (row != null) {
          System.arraycopy(row, 0, weights, power * ROW_LENGTH, ROW_LENGTH);
        }
      }
      this.totalWeight = LongStream.of(weights).sum();
      this.count = sum.tasks;
    }

    @Override
    public long count() {
      return count;
    }

    @Override
    public Duration percentile(double percent) {
      if (!(percent >= 0 && percent <= 100)) {
        throw new IllegalArgumentException("percent must be from 0 to 100, but is " + percent);
      }
      long left = Math.max(1, (long) Math.ceil(totalWeight * percent / 100));
      for (int bucket = 0; bucket < weights.length; bucket++) {
        left -= weights[bucket];
        if (left <= 0) {
          return Duration.ofNanos(middleOf(bucket));
        }
      }
      return Duration.ZERO;
    }

    @Override
    public String toString() {
      return "p50 "
          + TimeFormat.of(percentile(50).toNanos())
          + ", p99 "
          + TimeFormat.of(percentile(99).toNanos());
    }
  }
}
