package dev.millrace.observe;

import static java.util.Objects.requireNonNull;

import dev.millrace.monitor.Latencies;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A histogram of recent times, in fixed memory and without a lock. It has 16 buckets for each power
 * of two. It keeps two epochs of about a minute each: the present one and the one before.
 */
final class Histogram {
  private static final int SUB_BITS = 4;
  private static final int BUCKETS = (Long.SIZE - SUB_BITS) << SUB_BITS;

  /** An epoch is 2^36 ns, or 69 seconds. */
  private static final int EPOCH_BITS = 36;

  /**
   * Similar tasks would all contend on one bucket, so workers count in separate copies. A power of
   * two.
   */
  private static final int STRIPES =
      Math.min(8, Integer.highestOneBit(2 * Runtime.getRuntime().availableProcessors() - 1));

  private record Window(long epoch, AtomicLongArray counts, @Nullable AtomicLongArray before) {}

  private final AtomicReference<Window> window;

  Histogram(long now) {
    window =
        new AtomicReference<>(
            new Window(now >> EPOCH_BITS, new AtomicLongArray(STRIPES * BUCKETS), null));
  }

  void record(long nanos, long now) {
    int stripe = (int) Thread.currentThread().getId() & (STRIPES - 1);
    windowAt(now).counts().incrementAndGet(stripe * BUCKETS + bucketOf(Math.max(0, nanos)));
  }

  Latencies read(long now) {
    Window recent = windowAt(now);
    long[] sums = new long[BUCKETS];
    for (int index = 0; index < STRIPES * BUCKETS; index++) {
      sums[index % BUCKETS] +=
          recent.counts().get(index) + (recent.before() == null ? 0 : recent.before().get(index));
    }
    return new Reading(sums);
  }

  private Window windowAt(long now) {
    Window seen = requireNonNull(window.get());
    long epoch = now >> EPOCH_BITS;
    if (epoch <= seen.epoch()) {
      return seen;
    }
    try {
      AtomicLongArray before = epoch == seen.epoch() + 1 ? seen.counts() : null;
      window.compareAndSet(seen, new Window(epoch, new AtomicLongArray(STRIPES * BUCKETS), before));
    } catch (OutOfMemoryError heapIsFull) {
      // Counting in the old epoch is better than failing the task.
    }
    return requireNonNull(window.get());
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
    private final long[] counts;
    private final long count;

    Reading(long[] counts) {
      this.counts = counts;
      this.count = LongStream.of(counts).sum();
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
      long left = Math.max(1, (long) Math.ceil(count * percent / 100));
      for (int bucket = 0; bucket < counts.length; bucket++) {
        left -= counts[bucket];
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
