package dev.millrace.bench.contender;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One single-thread pool for each worker. A key's hash chooses among them. */
final class HashedPools extends AbstractExecutorService {
  private final List<ThreadPoolExecutor> pools;

  HashedPools(PoolSpec spec) {
    pools = Stream.generate(() -> single(spec)).limit(spec.workers()).toList();
  }

  private static ThreadPoolExecutor single(PoolSpec spec) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 0, SECONDS, new LinkedBlockingQueue<>(spec.bound()), spec.threadFactory());
    pool.prestartCoreThread();
    return pool;
  }

  void execute(Object key, Runnable task) {
    pools.get(Math.floorMod(key.hashCode(), pools.size())).execute(task);
  }

  @Override
  public void execute(Runnable task) {
    execute(task, task);
  }

  @Override
  public void shutdown() {
    pools.forEach(ExecutorService::shutdown);
  }

  @Override
  public List<Runnable> shutdownNow() {
    return pools.stream().flatMap(pool -> pool.shutdownNow().stream()).toList();
  }

  @Override
  public boolean isShutdown() {
    return pools.stream().allMatch(ExecutorService::isShutdown);
  }

  @Override
  public boolean isTerminated() {
    return pools.stream().allMatch(ExecutorService::isTerminated);
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    long start = System.nanoTime();
    for (ExecutorService pool : pools) {
      if (!pool.awaitTermination(
          unit.toNanos(timeout) - (System.nanoTime() - start), NANOSECONDS)) {
        return false;
      }
    }
    return true;
  }
}
