package dev.millrace.bench.workload;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.LongAdder;

/**
 * One submitter's empty tasks, and the proof that they all ran.
 *
 * <p>A latch that every task counted down would be the bottleneck. Tasks count in the padded cells
 * of a {@link LongAdder}, and one extra task behind them wakes the submitter.
 */
final class Bursts {
  static final int SIZE = 8_192;

  // Many short loops get a full C2 compilation within the warm-up; one long loop would not.
  private static final int STRIDE = 64;

  private final LongAdder completed = new LongAdder();
  private final Runnable task = completed::increment;
  private long submitted;

  /** Hands one burst to {@code execute}. */
  void execute(ExecutorService pool) {
    for (int i = 0; i < SIZE; i += STRIDE) {
      executeStride(pool);
    }
    submitted += SIZE;
  }

  /** Hands one burst to {@code submit}. */
  void submit(ExecutorService pool) {
    for (int i = 0; i < SIZE; i += STRIDE) {
      submitStride(pool);
    }
    submitted += SIZE;
  }

  /** Waits until every task so far has run. A lost task hangs here, and the fork times out. */
  @SuppressWarnings("ThreadPriorityCheck") // Sleeping would add far more than the wait itself.
  void awaitCompletion(ExecutorService pool) throws InterruptedException {
    CountDownLatch reached = new CountDownLatch(1);
    pool.execute(reached::countDown);
    reached.await();
    // Other workers may still hold a task that they took before the last one.
    while (completed.sum() < submitted) {
      Thread.yield();
    }
    if (completed.sum() != submitted) {
      throw new IllegalStateException(submitted + " tasks ran " + completed.sum() + " times");
    }
  }

  private void executeStride(ExecutorService pool) {
    for (int i = 0; i < STRIDE; i++) {
      pool.execute(task);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The count shows that each one ran.
  private void submitStride(ExecutorService pool) {
    for (int i = 0; i < STRIDE; i++) {
      pool.submit(task);
    }
  }
}
