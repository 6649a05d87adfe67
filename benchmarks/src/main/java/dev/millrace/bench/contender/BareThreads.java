package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Parked threads that are woken and joined: what ending so many threads costs without any pool. */
final class BareThreads extends AbstractExecutorService {
  private final WorkerThreads threads;
  private volatile boolean shutdown;

  private BareThreads(PoolSpec spec) {
    threads = new WorkerThreads(spec.threadFactory());
  }

  static ExecutorService start(PoolSpec spec) {
    BareThreads bare = new BareThreads(spec);
    for (int i = 0; i < spec.workers(); i++) {
      bare.threads.newThread(bare::parkUntilShutdown).start();
    }
    return bare;
  }

  @Override
  public void execute(Runnable task) {
    throw new RejectedExecutionException("Bare threads run no task");
  }

  @Override
  public void shutdown() {
    shutdown = true;
    threads.unpark();
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return shutdown;
  }

  @Override
  public boolean isTerminated() {
    return threads.ended();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return threads.awaitEnd(timeout, unit);
  }

  private void parkUntilShutdown() {
    while (!shutdown) {
      LockSupport.park();
    }
  }
}
