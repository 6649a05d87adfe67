package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.GuardedExecutor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A started contender, with the threads that appeared as it started. */
final class RunningPool {
  private static final long POLL_NANOS = 100_000;
  private static final long TERMINATION_SECONDS = 10;

  /** Workers that spin by design never sleep, and a library's shared thread never ends. */
  private static final long PATIENCE_MILLIS = 100;

  private final int workers;
  private final ExecutorService executor;
  private final List<Thread> threads;

  RunningPool(String contender, StandardSpec spec) {
    this(contender, Family.GENERAL, spec);
  }

  RunningPool(String contender, String family, StandardSpec spec) {
    List<Thread> before = liveThreads();
    workers = spec.workers();
    executor = Contenders.named(contender, family).start(spec);
    threads = liveThreads();
    threads.removeAll(before);
    awaitIdleBut(0);
  }

  ExecutorService executor() {
    return executor;
  }

  int workers() {
    return workers;
  }

  /**
   * Waits until a ForkJoinPool counts only so many workers as active. On JDK 17, one that is going
   * idle can miss a task, which then waits for as long as the others are blocked.
   */
  void awaitIdleBut(int blocked) {
    ExecutorService inner = executor instanceof GuardedExecutor guarded ? guarded.pool() : executor;
    while (inner instanceof ForkJoinPool pool && pool.getActiveThreadCount() > blocked) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  void awaitWorkersAsleep() {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
    for (Thread thread : threads) {
      while (thread.getState() == Thread.State.RUNNABLE && System.nanoTime() - deadline < 0) {
        LockSupport.parkNanos(POLL_NANOS);
      }
    }
  }

  void terminate() throws InterruptedException {
    executor.shutdown();
    awaitTermination();
  }

  void awaitTermination() throws InterruptedException {
    if (!executor.awaitTermination(TERMINATION_SECONDS, TimeUnit.SECONDS)) {
      throw new IllegalStateException("The pool did not terminate");
    }
  }

  void awaitThreadsGone() throws InterruptedException {
    for (Thread thread : threads) {
      thread.join(PATIENCE_MILLIS);
    }
  }

  private static List<Thread> liveThreads() {
    Thread[] found = new Thread[2 * Thread.activeCount()];
    return new ArrayList<>(Arrays.asList(found).subList(0, Thread.enumerate(found)));
  }
}
