package dev.millrace.bench.contender;

import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Resilience4j's semaphore bulkhead, at which each caller waits on a thread of its own. The other
 * form, {@code ThreadPoolBulkhead}, is the JDK's pool over a bounded queue, which is entered
 * already.
 */
final class Resilience4jBulkhead extends GuardedExecutor {
  private final PoolSpec spec;
  private final Bulkhead bulkhead;

  Resilience4jBulkhead(DeadlineSpec spec) {
    super(callerThreads(spec));
    this.spec = spec;
    bulkhead =
        Bulkhead.of(
            "measured",
            BulkheadConfig.custom()
                .maxConcurrentCalls(spec.workers())
                .maxWaitDuration(spec.allowedWait())
                .fairCallHandlingStrategyEnabled(true)
                .build());
  }

  @Override
  public void execute(Runnable task) {
    try {
      pool().execute(() -> runWithPermission(task));
    } catch (RejectedExecutionException noCallerThread) {
      spec.reject(task);
    }
  }

  private void runWithPermission(Runnable task) {
    if (!bulkhead.tryAcquirePermission()) {
      spec.reject(task);
      return;
    }
    try {
      task.run();
    } finally {
      bulkhead.onComplete();
    }
  }

  /**
   * A server limits its callers' threads. More than these could get no permit in time even in the
   * calm, and the thousands that a flood would start slow the whole machine.
   */
  private static ExecutorService callerThreads(DeadlineSpec spec) {
    int threads = spec.workers() + spec.calmBacklog();
    return QueuePools.prestarted(
        spec,
        new ThreadPoolExecutor(
            threads, threads, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), spec.threadFactory()));
  }
}
