package dev.millrace.bench.workload;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** A burst of tasks that sleep for a millisecond. One latch is no bottleneck for such slow ones. */
final class Sleeps {
  static final int COUNT = 256;

  private final Tally tally = new Tally();

  /** Runs a burst to completion. */
  void run(Executor pool) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(COUNT);
    Runnable task = () -> sleepThenCount(done);
    for (int i = 0; i < COUNT; i++) {
      pool.execute(task);
    }
    done.await();
    tally.expect(COUNT);
    tally.check();
  }

  private void sleepThenCount(CountDownLatch done) {
    try {
      Thread.sleep(1);
      tally.count();
    } catch (InterruptedException e) {
      // Left uncounted, which fails the benchmark.
      Thread.currentThread().interrupt();
    }
    done.countDown();
  }
}
