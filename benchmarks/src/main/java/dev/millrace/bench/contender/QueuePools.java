package dev.millrace.bench.contender;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import com.conversantmedia.util.concurrent.SpinPolicy;
import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Sets up the two engines that take any blocking queue: the JDK's and Millrace's. */
final class QueuePools {
  private QueuePools() {}

  static ExecutorService millrace(PoolSpec spec, BlockingQueue<Runnable> queue) {
    return prestarted(
        spec,
        new MillraceExecutor(
            spec.workers(),
            spec.workers(),
            0,
            TimeUnit.SECONDS,
            queue,
            spec.threadFactory(),
            (task, pool) -> spec.reject(task)));
  }

  /** Returns a builder with the set-up that every contender gets. */
  static PoolBuilder builder(PoolSpec spec) {
    return MillraceExecutor.builder("measured")
        .threads(spec.workers(), spec.workers())
        .queueCapacity(spec.bound())
        .threadFactory(spec.threadFactory())
        .rejection((task, pool) -> spec.reject(task))
        .prestart(spec.prestarts());
  }

  static ExecutorService baseline(PoolSpec spec) {
    return jdk(spec, new LinkedBlockingQueue<>(spec.bound()));
  }

  /** WAITING is Conversant's default: it calls BLOCKING very slow, and SPINNING takes a core. */
  static ExecutorService conversant(PoolSpec spec) {
    return jdk(spec, new DisruptorBlockingQueue<>(spec.bound(), SpinPolicy.WAITING));
  }

  /**
   * The handler waits for a worker. Otherwise this pool would reject a task whenever no worker
   * happened to be waiting.
   */
  static ExecutorService synchronous(PoolSpec spec) {
    return jdk(spec, new SynchronousQueue<>(), (task, pool) -> awaitWorker(spec, task, pool));
  }

  static ExecutorService jdk(PoolSpec spec, BlockingQueue<Runnable> queue) {
    return jdk(spec, queue, (task, pool) -> spec.reject(task));
  }

  private static ExecutorService jdk(
      PoolSpec spec, BlockingQueue<Runnable> queue, RejectedExecutionHandler handler) {
    return prestarted(
        spec,
        new ThreadPoolExecutor(
            spec.workers(),
            spec.workers(),
            0,
            TimeUnit.SECONDS,
            queue,
            spec.threadFactory(),
            handler));
  }

  // A shutdown does not release a caller that is already waiting, so callers must finish first.
  private static void awaitWorker(PoolSpec spec, Runnable task, ThreadPoolExecutor pool) {
    if (pool.isShutdown()) {
      spec.reject(task);
      return;
    }
    try {
      pool.getQueue().put(task);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      spec.reject(task);
    }
  }

  /** Starts a pool that adds a worker only when the rest are busy: each is held until all exist. */
  static ExecutorService grown(ExecutorService pool, PoolSpec spec) {
    if (!spec.prestarts()) {
      return pool;
    }
    Semaphore arrived = new Semaphore(0);
    Semaphore gate = new Semaphore(0);
    for (int i = 0; i < spec.workers(); i++) {
      pool.execute(
          () -> {
            arrived.release();
            gate.acquireUninterruptibly();
          });
      arrived.acquireUninterruptibly();
    }
    gate.release(spec.workers());
    return pool;
  }

  static ExecutorService prestarted(PoolSpec spec, ThreadPoolExecutor pool) {
    if (spec.prestarts()) {
      pool.prestartAllCoreThreads();
    }
    return pool;
  }
}
