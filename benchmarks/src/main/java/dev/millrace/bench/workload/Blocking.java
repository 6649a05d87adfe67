package dev.millrace.bench.workload;

import java.util.concurrent.CountDownLatch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Bursts of tasks that sleep, which shows how fast a pool brings many workers to bear. */
public class Blocking extends Steady {
  private static final int BURST = 256;

  private final Tally tally = new Tally();

  /** Runs a burst. One latch is no bottleneck for tasks as slow as these. */
  @Benchmark
  @OperationsPerInvocation(BURST)
  @Case(id = "blocking.burst", order = 500, about = "A 1 ms sleep, in bursts of 256 on 64 workers")
  public void burst(SharedPool.Wide pool, Caller caller) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(BURST);
    Runnable task = () -> sleepThenCount(done);
    for (int i = 0; i < BURST; i++) {
      pool.executor().execute(task);
    }
    done.await();
    tally.expect(BURST);
    tally.check();
    caller.completed(pool, BURST);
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
