package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.LoadBound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.engine.worker.WorkerSlot;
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
  private final LoadBound bound;
  private final Growth growth;

  LoadBasedPolicy(LoadBound bound, Growth growth) {
    this.bound = bound;
    this.growth = growth;
  }

  @Override
  public Answer admit(Runnable entry, AdmissionSteps steps) {
    if (!steps.isRunning() || !bound.tryCount()) {
      return Answer.FULL;
    }
    Answer answer = Answer.FULL;
    try {
      WorkerSlot slot = steps.tryReserveSlot(this::threadsToStart);
      if (slot != null && steps.tryStartIn(slot, entry)) {
        answer = Answer.ACCEPTED;
        return answer;
      }
      // The task was counted on the assumption of a new thread, which the factory may have refused.
      if (slot == null || bound.fits(steps.slots())) {
        answer = steps.tryQueue(entry);
      }
    } finally {
      if (!answer.isAccepted()) {
        bound.uncount();
      }
    }
    if (answer.isAccepted()) {
      bound.signal();
    }
    return answer;
  }

  /** Under the JDK's order, core threads start even while others are idle. */
  private int threadsToStart(ThreadLimits limits) {
    int needed = bound.threadsNeeded(limits);
    return growth == Growth.THREADS_FIRST ? needed : Math.max(limits.core(), needed);
  }

  @Override
  public int threadsBeforeWaiting(ThreadLimits limits) {
    return limits.allowed();
  }
}
