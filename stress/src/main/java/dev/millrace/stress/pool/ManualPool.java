package dev.millrace.stress.pool;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.TestQueues;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A real pool whose threads never start: callers run its workers instead. Its keep-alive time is 0
 * and it has no core threads, so a worker returns as soon as it finds the queue empty.
 */
final class ManualPool extends MillraceExecutor {
  private final Queue<UnstartedThread> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger terminations = new AtomicInteger();

  ManualPool(int max, int capacity) {
    super(0, max, 0, SECONDS, TestQueues.tiny(capacity, 1));
    setThreadFactory(UnstartedThread::new);
  }

  /** Returns whether the pool accepted the task. */
  boolean accepts(Runnable task) {
    try {
      execute(task);
      return true;
    } catch (RejectedExecutionException rejected) {
      return false;
    }
  }

  /** Runs each worker that the pool has started, until it retires. */
  void runWorkers() {
    for (UnstartedThread next = waiting.poll(); next != null; next = waiting.poll()) {
      next.worker.run();
    }
  }

  int terminations() {
    return terminations.get();
  }

  @Override
  protected void terminated() {
    terminations.incrementAndGet();
  }

  private final class UnstartedThread extends Thread {
    private final Runnable worker;

    UnstartedThread(Runnable worker) {
      super("manual");
      this.worker = worker;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public void start() {
      waiting.add(this);
    }

    @Override
    public void interrupt() {}
  }
}
