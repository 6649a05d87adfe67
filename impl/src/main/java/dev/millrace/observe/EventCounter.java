package dev.millrace.observe;

import static java.util.Objects.requireNonNull;

import dev.millrace.monitor.PoolStats;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts events that an alarm reports, such as rejections. It keeps the pool's statistics from the
 * first event since the last alarm, since the trouble is often over by the next check.
 */
final class EventCounter {
  private static final Object CAPTURING = new Object();

  private final LongAdder count = new LongAdder();

  /** Null, {@link #CAPTURING}, or the statistics. */
  private final AtomicReference<@Nullable Object> first = new AtomicReference<>();

  /** Set before the pool has tasks, if an alarm wants the statistics. */
  private volatile @Nullable Supplier<PoolStats> stats;

  /** Only the ticker uses this. */
  private long lastSettled;

  void captureFrom(Supplier<PoolStats> source) {
    stats = source;
  }

  void increment() {
    Supplier<PoolStats> source = stats;
    boolean captures =
        source != null && first.get() == null && first.compareAndSet(null, CAPTURING);
    PoolStats captured = null;
    try {
      count.increment();
      captured = captures ? requireNonNull(source).get() : null;
    } catch (VirtualMachineError | LinkageError shortOfMemory) {
      // The caller may have a task to run, and the alarm can do with later figures.
    } finally {
      if (captures) {
        first.set(captured);
      }
    }
  }

  long count() {
    return count.sum();
  }

  /** Returns the count, but no event whose statistics are still being taken. */
  long settledCount() {
    long now = count.sum();
    if (first.get() != CAPTURING) {
      lastSettled = now;
    }
    return lastSettled;
  }

  /** Returns the statistics of the first event, and lets the next event be the first. */
  Optional<PoolStats> takeStats() {
    return first.get() instanceof PoolStats captured && first.compareAndSet(captured, null)
        ? Optional.of(captured)
        : Optional.empty();
  }
}
