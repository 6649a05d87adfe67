package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Runs each task on its caller: the limit for any pool. Counting the running tasks would add to its
 * cost, so it is terminated as soon as it is shut down.
 */
final class InlineExecutor extends AbstractExecutorService {
  private final PoolSpec spec;
  private final CountDownLatch open = new CountDownLatch(1);

  InlineExecutor(PoolSpec spec) {
    this.spec = spec;
  }

  @Override
  public void execute(Runnable task) {
    if (isShutdown()) {
      spec.reject(task);
      return;
    }
    task.run();
  }

  @Override
  public void shutdown() {
    open.countDown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return open.getCount() == 0;
  }

  @Override
  public boolean isTerminated() {
    return isShutdown();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return open.await(timeout, unit);
  }
}
