package dev.millrace.bench.workload;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.PoolSpec;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A started contender, with the threads that it was given. */
final class RunningPool {
  private static final int BOUND = 65_536;
  private static final long POLL_NANOS = 100_000;
  private static final long TERMINATION_SECONDS = 10;

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final ExecutorService executor;

  @GuardedBy("this")
  private Usage taken = Usage.NONE;

  RunningPool(String contender, int workers) {
    executor = Contenders.named(contender).start(new PoolSpec(workers, BOUND, this::newThread));
  }

  ExecutorService executor() {
    return executor;
  }

  int workers() {
    return threads.size();
  }

  /** Returns what the workers have used since the last call, so that nothing is charged twice. */
  synchronized Usage takeUsage() {
    // JMH lets one caller stop the pool while others have yet to read their meters. That caller
    // read its own first, after all work had ended, so nothing is left to charge.
    if (executor.isShutdown()) {
      return Usage.NONE;
    }
    Usage before = taken;
    taken = threads.stream().map(Usage::of).reduce(Usage.NONE, Usage::plus);
    return taken.minus(before);
  }

  void awaitWorkersAsleep() {
    for (Thread thread : threads) {
      while (thread.getState() == Thread.State.RUNNABLE) {
        LockSupport.parkNanos(POLL_NANOS);
      }
    }
  }

  synchronized void terminate() throws InterruptedException {
    executor.shutdown();
    if (!executor.awaitTermination(TERMINATION_SECONDS, TimeUnit.SECONDS)) {
      throw new IllegalStateException("The pool did not terminate");
    }
  }

  void awaitThreadsGone() throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker, "worker-" + threads.size());
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }
}
