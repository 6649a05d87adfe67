package dev.millrace.bench.contender;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the textbook pools share: fixed workers. A subclass guards the queue in its own way. */
abstract class TextbookPool extends AbstractExecutorService {
  private final PoolSpec spec;
  private final WorkerThreads workers;
  // Termination does not wait for threads to exit, as it does not in the JDK's pool.
  private final CountDownLatch working;

  TextbookPool(PoolSpec spec) {
    this.spec = spec;
    this.workers = new WorkerThreads(spec.threadFactory());
    this.working = new CountDownLatch(spec.workers());
  }

  /** Queues the task and wakes a worker, unless the pool is full or shut down. */
  abstract boolean offer(Runnable task);

  /**
   * Waits for a task, and returns null once the pool is shut down and empty. It clears the caller's
   * interrupt first, so that one meant for the last task does not reach the next.
   */
  abstract @Nullable Runnable take();

  /** Removes and returns the waiting tasks. */
  abstract List<Runnable> drain();

  final ExecutorService startWorkers() {
    for (int i = 0; i < spec.workers(); i++) {
      workers.newThread(this::work).start();
    }
    return this;
  }

  @Override
  public final void execute(Runnable task) {
    if (!offer(Objects.requireNonNull(task))) {
      spec.reject(task);
    }
  }

  @Override
  public final List<Runnable> shutdownNow() {
    shutdown();
    List<Runnable> unstarted = drain();
    // No task is taken after the drain, so take() cannot clear an interrupt that is meant for a
    // task.
    workers.interrupt();
    return unstarted;
  }

  @Override
  public final boolean isTerminated() {
    return working.getCount() == 0;
  }

  @Override
  public final boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return working.await(timeout, unit);
  }

  private void work() {
    for (Runnable task = take(); task != null; task = take()) {
      try {
        task.run();
      } catch (Throwable failure) {
        Thread self = Thread.currentThread();
        self.getUncaughtExceptionHandler().uncaughtException(self, failure);
      }
    }
    working.countDown();
  }
}
