package dev.millrace.engine;

/** Decides when a task gets a new thread, and when it waits in the queue. */
public interface GrowthPolicy extends AdmissionPolicy {
  /** Returns how many threads the pool must have while a task is queued. */
  default int threadsNeeded(ThreadLimits limits) {
    return Math.max(limits.core(), 1);
  }

  /** Returns how many threads the pool may start before tasks have to wait. */
  default int threadsBeforeWaiting(ThreadLimits limits) {
    return limits.core();
  }

  /** Whether a pool that has its core threads, and at least one, always tries the queue first. */
  default boolean queuesAtCoreSize() {
    return true;
  }

  /** Whether a full queue is what makes the pool start threads beyond its core size. */
  default boolean growsWhenQueueIsFull() {
    return false;
  }
}
