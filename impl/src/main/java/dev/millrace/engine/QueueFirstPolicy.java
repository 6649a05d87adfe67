package dev.millrace.engine;

/** The JDK's order: a new core thread, else the queue, else a new thread up to the maximum. */
final class QueueFirstPolicy implements GrowthPolicy {
  @Override
  public boolean admit(Runnable task, AdmissionSteps steps) {
    return steps.tryStartCoreThread(task)
        || steps.tryQueue(task)
        || steps.tryStartExtraThread(task);
  }

  @Override
  public boolean growsWhenQueueIsFull() {
    return true;
  }
}
