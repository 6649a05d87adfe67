package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Jetty's QueuedThreadPool as an ExecutorService. Jetty has one way to stop, which waits for the
 * running tasks and drops the waiting ones, so both kinds of shutdown lose the backlog.
 */
final class JettyPool extends AbstractExecutorService {
  private static final int NEVER_EXPIRE = 0;

  // Reserved threads serve only tryExecute, so execute could not use them.
  private static final int RESERVED_THREADS = 0;

  // Jetty interrupts its workers half-way through this time, and not at all if it is zero.
  private static final long SHORTEST_STOP_MILLIS = 1;

  private final WorkerThreads workers;
  private final QueuedThreadPool pool;

  private JettyPool(PoolSpec spec) {
    workers = new WorkerThreads(spec.threadFactory());
    pool =
        new QueuedThreadPool(
            spec.workers(),
            spec.workers(),
            NEVER_EXPIRE,
            RESERVED_THREADS,
            new BlockingArrayQueue<>(spec.bound()),
            /* threadGroup= */ null,
            workers);
  }

  static ExecutorService start(PoolSpec spec) {
    JettyPool adapter = new JettyPool(spec);
    try {
      adapter.pool.start();
    } catch (Exception e) {
      throw new IllegalStateException("Jetty's pool did not start", e);
    }
    return adapter;
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(task);
  }

  @Override
  public void shutdown() {
    try {
      pool.stop();
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new IllegalStateException("Jetty's pool did not stop", e);
    }
  }

  @Override
  public List<Runnable> shutdownNow() {
    pool.setStopTimeout(SHORTEST_STOP_MILLIS);
    shutdown();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return !pool.isRunning();
  }

  @Override
  public boolean isTerminated() {
    return workers.ended();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return workers.awaitEnd(timeout, unit);
  }
}
