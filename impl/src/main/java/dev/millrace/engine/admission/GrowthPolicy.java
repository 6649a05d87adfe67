package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.ThreadLimits;

/** Decides when a task gets a new thread, and when it waits in the queue. */
public interface GrowthPolicy {
  /**
   * Gives an entry to a new thread or to the queue. Many submitters may call this at once, with no
   * lock held. After a refusal or an exception, the task will not run.
   */
  Answer admit(Runnable entry, AdmissionSteps steps);

  /** Returns how many threads the pool may start before tasks have to wait. */
  default int threadsBeforeWaiting(ThreadLimits limits) {
    return limits.core();
  }

  /** Whether a full queue is what makes the pool start threads beyond its core size. */
  default boolean growsWhenQueueIsFull() {
    return false;
  }
}
