package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;

/** The JDK's order: a new core thread, else the queue, else a new thread up to the maximum. */
final class QueueFirstPolicy implements GrowthPolicy {
  @Override
  public Answer admit(Runnable entry, AdmissionSteps steps) {
    Answer answer = steps.tryStartCoreThread(entry) ? Answer.ACCEPTED : steps.tryQueue(entry);
    return answer.isAccepted() || steps.tryStartExtraThread(entry) ? Answer.ACCEPTED : answer;
  }

  @Override
  public boolean growsWhenQueueIsFull() {
    return true;
  }
}
