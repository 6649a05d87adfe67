package dev.millrace.bench.workload;

import dev.millrace.bench.contender.PoolSpec;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;

/**
 * The set-up that every contender gets.
 *
 * @param onRejection runs on the submitter for each task that the pool refuses
 * @param prestarts whether threads start before the first task
 */
record StandardSpec(int workers, Runnable onRejection, boolean prestarts, int bound)
    implements PoolSpec {
  static final int BOUND = 65_536;
  static final int CORES = Runtime.getRuntime().availableProcessors();

  StandardSpec(int workers, Runnable onRejection) {
    this(workers, onRejection, true, BOUND);
  }

  /** Sets up a pool for which a rejection fails the benchmark. */
  StandardSpec(int workers) {
    this(
        workers,
        () -> {
          throw new RejectedExecutionException("The pool refused a task");
        });
  }

  /** Returns this for a pool that starts its threads as it does by default. */
  StandardSpec cold() {
    return new StandardSpec(workers, onRejection, false, bound);
  }

  StandardSpec withBound(int tasks) {
    return new StandardSpec(workers, onRejection, prestarts, tasks);
  }

  @Override
  public ThreadFactory threadFactory() {
    return worker -> {
      Thread thread = new Thread(() -> runMetered(worker), "worker");
      thread.setDaemon(true);
      return thread;
    };
  }

  @Override
  public void threadEnding() {
    UsageMeter.threadEnding();
  }

  @Override
  public void reject(Runnable task) {
    onRejection.run();
  }

  private static void runMetered(Runnable worker) {
    try {
      worker.run();
    } finally {
      UsageMeter.threadEnding();
    }
  }
}
