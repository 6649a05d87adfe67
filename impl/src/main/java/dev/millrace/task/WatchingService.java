package dev.millrace.task;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the JDK's {@code invokeAll} for a pool that may expire tasks. Its caller will see every
 * future, but looks at one at a time, so this marks them all as watched from the start.
 */
public final class WatchingService extends AbstractExecutorService {
  private final ExecutorService pool;
  private final Futures futures;

  /** The pool's {@code newTaskFor}. */
  public interface Futures {
    <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task);
  }

  public WatchingService(ExecutorService pool, Futures futures) {
    this.pool = pool;
    this.futures = futures;
  }

  @Override
  protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task) {
    RunnableFuture<T> future = futures.newTaskFor(task);
    if (future instanceof JobFuture<?> own) {
      own.watch();
    }
    return future;
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(task);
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

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return pool.awaitTermination(timeout, unit);
  }
}
