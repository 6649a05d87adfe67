package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jboss.threads.EnhancedQueueExecutor;

/** JBoss's EnhancedQueueExecutor, with an awaitTermination that does not give up early. */
final class JbossPool extends AbstractExecutorService {
  private final EnhancedQueueExecutor pool;

  private JbossPool(EnhancedQueueExecutor pool) {
    this.pool = pool;
  }

  static ExecutorService start(PoolSpec spec) {
    return start(spec, spec.workers());
  }

  /** With its default growth resistance of 0, it grows before it queues. */
  static ExecutorService start(PoolSpec spec, int core) {
    EnhancedQueueExecutor pool =
        new EnhancedQueueExecutor.Builder()
            .setMaximumPoolSize(spec.workers())
            .setCorePoolSize(core)
            .allowCoreThreadTimeOut(false)
            .setMaximumQueueSize(spec.bound())
            .setThreadFactory(spec.threadFactory())
            .setHandoffExecutor(spec::reject)
            // The default handler logs.
            .setExceptionHandler(
                (thread, failure) ->
                    thread.getUncaughtExceptionHandler().uncaughtException(thread, failure))
            .setRegisterMBean(false)
            .build();
    if (spec.prestarts()) {
      pool.prestartAllCoreThreads();
    }
    return new JbossPool(pool);
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(task);
  }

  @Override
  public Future<?> submit(Runnable task) {
    return pool.submit(task);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return pool.submit(task, result);
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return pool.submit(task);
  }

  @Override
  public void shutdown() {
    pool.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    return pool.shutdownNow();
  }

  @Override
  public boolean isShutdown() {
    return pool.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return pool.isTerminated();
  }

  /** JBoss parks only once, so a permit left by an earlier wait makes it return false at once. */
  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    long start = System.nanoTime();
    long nanos = unit.toNanos(timeout);
    for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
      if (pool.awaitTermination(left, TimeUnit.NANOSECONDS)) {
        return true;
      }
    }
    return pool.isTerminated();
  }
}
