package dev.millrace.bench.workload;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;

/** One submitter's tasks, all alike. One extra task behind them wakes the submitter. */
final class Bursts {
  static final int SIZE = 8_192;

  // Many short loops get a full C2 compilation within the warm-up; one long loop would not.
  static final int STRIDE = 64;

  final CompletionCounter completions = new CompletionCounter();
  private final Runnable task;
  private final int size;

  /** Makes bursts of empty tasks, of the usual size. */
  Bursts() {
    this(new Shape(1, 1, 0, SIZE));
  }

  Bursts(Shape shape) {
    task = completions.task(shape.taskNanos());
    size = shape.burst();
  }

  Bursts(Runnable body, int size) {
    task =
        () -> {
          body.run();
          completions.count();
        };
    this.size = size;
  }

  /** Hands so many tasks to {@code execute}. */
  void execute(ExecutorService pool, int count) {
    for (int left = count; left > 0; left -= STRIDE) {
      executeStride(pool, Math.min(left, STRIDE));
    }
    completions.expect(count);
  }

  /** Hands so many tasks to {@code submit}. */
  void submit(ExecutorService pool, int count) {
    for (int left = count; left > 0; left -= STRIDE) {
      submitStride(pool, Math.min(left, STRIDE));
    }
    completions.expect(count);
  }

  /** Runs one burst to completion, and credits it to the caller. */
  void run(SharedPool pool, Caller caller) throws InterruptedException {
    execute(pool.executor(), size);
    finish(pool, caller);
  }

  /** Waits for a burst that has been submitted, and credits it to the caller. */
  void finish(SharedPool pool, Caller caller) throws InterruptedException {
    awaitCompletion(pool.executor());
    caller.completed(pool, size);
  }

  /** Waits until every task so far has run. */
  void awaitCompletion(ExecutorService pool) throws InterruptedException {
    markEnd(pool).await();
    // Other workers may still hold a task that they took before the last one.
    completions.awaitCompletion();
  }

  /** Queues the extra task, and returns the latch that it opens. */
  static CountDownLatch markEnd(ExecutorService pool) {
    CountDownLatch reached = new CountDownLatch(1);
    pool.execute(reached::countDown);
    return reached;
  }

  private void executeStride(ExecutorService pool, int count) {
    for (int i = 0; i < count; i++) {
      pool.execute(task);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The counter shows that each one ran.
  private void submitStride(ExecutorService pool, int count) {
    for (int i = 0; i < count; i++) {
      pool.submit(task);
    }
  }
}
