package dev.millrace.engine;

import dev.millrace.policy.Growth;

/**
 * Uses an idle worker, else a new thread up to the maximum, else the queue. It serves {@link
 * Growth#THREADS_FIRST} and direct hand-off.
 *
 * <p>Each submitter adds one to the load. Then, if there are fewer slots than the load, it adds one
 * slot. So however submitters race, no task waits while the pool is below its maximum, and no
 * thread starts while another is idle, except a core thread under {@code QUEUE_FIRST}.
 */
final class LoadBasedPolicy implements GrowthPolicy {
  private final LoadCounter counter;
  private final Growth growth;

  LoadBasedPolicy(LoadCounter counter, Growth growth) {
    this.counter = counter;
    this.growth = growth;
  }

  @Override
  public boolean admit(Runnable task, AdmissionSteps steps) {
    if (!steps.isRunning() || !counter.tryCount()) {
      return false;
    }
    boolean accepted = false;
    try {
      accepted = startOrQueue(task, steps);
      return accepted;
    } finally {
      if (!accepted) {
        counter.taskRemoved();
      }
    }
  }

  private boolean startOrQueue(Runnable task, AdmissionSteps steps) {
    WorkerSlot slot = steps.tryReserveSlot(this::threadsToStart);
    if (slot != null && steps.tryStartIn(slot, task)) {
      return true;
    }
    // The task was counted on the assumption of a new thread, which the factory may have refused.
    boolean hasRoom = slot == null || counter.fits(steps.slots());
    return hasRoom && steps.tryQueue(task);
  }

  /** Under the JDK's order, core threads start even while others are idle. */
  private int threadsToStart(ThreadLimits limits) {
    int needed = threadsNeeded(limits);
    return growth == Growth.THREADS_FIRST ? needed : Math.max(limits.core(), needed);
  }

  @Override
  public int threadsNeeded(ThreadLimits limits) {
    return (int) Math.min(counter.load(), limits.allowed());
  }

  @Override
  public boolean queuesAtCoreSize() {
    return false;
  }

  @Override
  public int threadsBeforeWaiting(ThreadLimits limits) {
    return limits.allowed();
  }
}
