package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** A pool behind a guard. The subclass decides which tasks get in, and the pool does the rest. */
public abstract class GuardedExecutor extends AbstractExecutorService {
  private final ExecutorService pool;

  GuardedExecutor(ExecutorService pool) {
    this.pool = pool;
  }

  /** Returns the pool behind the guard. */
  public final ExecutorService pool() {
    return pool;
  }

  @Override
  public final void shutdown() {
    pool.shutdown();
  }

  @Override
  public final List<Runnable> shutdownNow() {
    return pool.shutdownNow();
  }

  @Override
  public final boolean isShutdown() {
    return pool.isShutdown();
  }

  @Override
  public final boolean isTerminated() {
    return pool.isTerminated();
  }

  @Override
  public final boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return pool.awaitTermination(timeout, unit);
  }
}
