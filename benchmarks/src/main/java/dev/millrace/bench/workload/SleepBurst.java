package dev.millrace.bench.workload;

import dev.millrace.bench.workload.service.Time;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** A burst of tasks that sleep. One latch is no bottleneck for such slow ones. */
final class SleepBurst {
  static final int COUNT = 256;

  static final long NANOS = 1_000_000;

  private final CompletionCounter completions = new CompletionCounter();
  private final int count;
  private final long millis;
  private final long extraNanos;

  SleepBurst(Shape shape) {
    count = shape.burst();
    millis = shape.taskNanos() / NANOS;
    extraNanos = shape.taskNanos() % NANOS;
  }

  int count() {
    return count;
  }

  /** Runs a burst to completion. */
  void run(Executor pool) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(count);
    Runnable task = () -> sleepThenCount(done);
    for (int i = 0; i < count; i++) {
      pool.execute(task);
    }
    done.await();
    completions.expect(count);
    completions.check();
  }

  private void sleepThenCount(CountDownLatch done) {
    try {
      if (millis > 0) {
        Thread.sleep(millis);
      }
      // On Java 17, Thread.sleep knows only whole milliseconds.
      if (extraNanos > 0) {
        Time.sleepUntil(System.nanoTime() + extraNanos);
      }
      completions.count();
    } catch (InterruptedException e) {
      // Left uncounted, which fails the benchmark.
      Thread.currentThread().interrupt();
    }
    done.countDown();
  }
}
