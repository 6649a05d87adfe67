package dev.millrace.bench.contender;

/** The JDK's pool, with five lines around each task that skip it if it has waited too long. */
final class SkippingPool extends GuardedExecutor {
  private final PoolSpec spec;
  private final long allowedNanos;

  SkippingPool(DeadlineSpec spec) {
    super(QueuePools.baseline(spec));
    this.spec = spec;
    allowedNanos = spec.allowedWait().toNanos();
  }

  @Override
  public void execute(Runnable task) {
    long queuedAt = System.nanoTime();
    pool().execute(() -> runUnlessStale(task, queuedAt));
  }

  private void runUnlessStale(Runnable task, long queuedAt) {
    if (System.nanoTime() - queuedAt > allowedNanos) {
      spec.skip(task);
    } else {
      task.run();
    }
  }
}
