package dev.millrace.bench.workload;

import dev.millrace.toolkit.Work;
import java.util.concurrent.atomic.LongAdder;

/**
 * Checks that a pool ran every task that it accepted, once. A latch that every task counted down
 * would be the bottleneck, so tasks count in the padded cells of a {@link LongAdder}.
 */
final class CompletionCounter {
  private final LongAdder completed = new LongAdder();

  // Only the submitter touches this.
  private long expected;

  /** Returns a task that works for so long, and counts itself. */
  Runnable task(long workNanos) {
    if (workNanos == 0) {
      return completed::increment;
    }
    return () -> {
      Work.spin(workNanos);
      completed.increment();
    };
  }

  /** Counts one task as run. */
  void count() {
    completed.increment();
  }

  long completed() {
    return completed.sum();
  }

  /** Records submitted tasks, or with a negative count those that the pool gave back. */
  void expect(long count) {
    expected += count;
  }

  /** Waits for the last few tasks. A lost one hangs here, and the fork times out. */
  @SuppressWarnings("ThreadPriorityCheck") // Sleeping would add far more than the wait itself.
  void awaitCompletion() {
    while (completed.sum() < expected) {
      Thread.yield();
    }
    check();
  }

  void check() {
    if (completed.sum() != expected) {
      throw new IllegalStateException(expected + " tasks ran " + completed.sum() + " times");
    }
  }
}
