package dev.millrace.bench.workload;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** A burst of tasks that sleep for a millisecond. One latch is no bottleneck for such slow ones. */
final class SleepBurst {
  static final int COUNT = 256;

  private final CompletionCounter completions = new CompletionCounter();

  /** Runs a burst to completion. */
  void run(Executor pool) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(COUNT);
    Runnable task = () -> sleepThenCount(done);
    for (int i = 0; i < COUNT; i++) {
      pool.execute(task);
    }
    done.await();
    completions.expect(COUNT);
    completions.check();
  }

  private void sleepThenCount(CountDownLatch done) {
    try {
      Thread.sleep(1);
      completions.count();
    } catch (InterruptedException e) {
      // Left uncounted, which fails the benchmark.
      Thread.currentThread().interrupt();
    }
    done.countDown();
  }
}
