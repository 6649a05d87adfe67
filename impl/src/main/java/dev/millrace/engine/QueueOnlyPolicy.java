package dev.millrace.engine;

/**
 * Sends every task through the queue. Timers need this because they must wait until they are due,
 * and a single-thread pool because no task may overtake another.
 */
final class QueueOnlyPolicy implements GrowthPolicy {
  @Override
  public boolean admit(Runnable task, AdmissionSteps steps) {
    if (steps.isRunning()) {
      steps.tryStartCoreThread(null);
    }
    return steps.tryQueue(task);
  }
}
