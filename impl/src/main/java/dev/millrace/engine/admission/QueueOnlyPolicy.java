package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;

/**
 * Sends every task through the queue. Timers need this because they must wait until they are due,
 * and a single-thread pool because no task may overtake another.
 */
final class QueueOnlyPolicy implements GrowthPolicy {
  @Override
  public Answer admit(Runnable entry, AdmissionSteps steps) {
    if (steps.isRunning()) {
      steps.tryStartCoreThread(null);
    }
    return steps.tryQueue(entry);
  }
}
