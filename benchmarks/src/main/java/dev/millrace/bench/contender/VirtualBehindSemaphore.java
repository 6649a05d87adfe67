package dev.millrace.bench.contender;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A virtual thread for each task, which waits its turn for one of a fixed number of permits. */
final class VirtualBehindSemaphore extends GuardedExecutor {
  private final PoolSpec spec;
  private final Semaphore permits;
  private final long patienceNanos;

  /** Makes an executor that rejects a task which gets no permit within the patience. */
  VirtualBehindSemaphore(PoolSpec spec, int permits, Duration patience) {
    super(VirtualThreads.start());
    this.spec = spec;
    this.permits = new Semaphore(permits, /* fair= */ true);
    patienceNanos = patience.toNanos();
  }

  @Override
  public void execute(Runnable task) {
    pool().execute(() -> runWithPermit(task));
  }

  private void runWithPermit(Runnable task) {
    if (!acquire()) {
      spec.reject(task);
      return;
    }
    try {
      task.run();
    } finally {
      permits.release();
    }
  }

  private boolean acquire() {
    try {
      return permits.tryAcquire(patienceNanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
