package dev.millrace.policy;

/** Decides what becomes of a periodic task that has thrown. */
@FunctionalInterface
public interface PeriodicFailureHandler {
  /**
   * Is called on the worker, before the task's next run is scheduled. If it throws, the task ends.
   *
   * @param task the object that was scheduled
   * @param failure what it threw
   * @return true to keep the task running; false to end it, with that failure in its future
   */
  boolean keepRunning(Runnable task, Throwable failure);
}
