package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.ExecutorService;
import org.threadly.concurrent.PriorityScheduler;
import org.threadly.concurrent.TaskPriority;
import org.threadly.concurrent.wrapper.compatibility.PrioritySchedulerServiceWrapper;

/**
 * Threadly's PriorityScheduler behind Threadly's own ExecutorService wrapper. It is unbounded,
 * since Threadly's queue limit is a further layer that wraps and counts every task.
 */
final class ThreadlyPool extends PrioritySchedulerServiceWrapper {
  // Threadly's default. No task here has low priority.
  private static final long LOW_PRIORITY_WAIT_MILLIS = 500;

  private final WorkerThreads workers;

  private ThreadlyPool(PriorityScheduler scheduler, WorkerThreads workers) {
    super(scheduler);
    this.workers = workers;
  }

  static ExecutorService start(PoolSpec spec) {
    WorkerThreads workers = new WorkerThreads(spec.threadFactory());
    PriorityScheduler scheduler =
        new PriorityScheduler(spec.workers(), TaskPriority.High, LOW_PRIORITY_WAIT_MILLIS, workers);
    if (spec.prestarts()) {
      scheduler.prestartAllThreads();
    }
    return new ThreadlyPool(scheduler, workers);
  }

  /**
   * Threadly returns its queued tasks but interrupts no worker, so workers that wait at a gate
   * would never end.
   */
  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> unstarted = super.shutdownNow();
    workers.interrupt();
    return unstarted;
  }
}
