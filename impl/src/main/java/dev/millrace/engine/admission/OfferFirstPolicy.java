package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.CountingBound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.task.Job;

/**
 * For pools with keys or weights, where only the bound can tell whether a task will wait. Each task
 * is offered first, and a thread is then started if the load needs one. Under {@code QUEUE_FIRST},
 * a task that is refused gets a thread beyond the core, unless it has to wait for its key.
 */
record OfferFirstPolicy(CountingBound bound) implements GrowthPolicy {
  @Override
  public Answer admit(Runnable entry, AdmissionSteps steps) {
    Answer answer = steps.tryQueue(entry);
    if (answer.isAccepted()) {
      bound.signal();
      return answer;
    }
    return growsWhenQueueIsFull() && tryStartExtraThread((Job) entry, steps)
        ? Answer.ACCEPTED
        : answer;
  }

  private boolean tryStartExtraThread(Job job, AdmissionSteps steps) {
    if (!steps.mayStartExtraThread() || !bound.tryCountFirstTask(job)) {
      return false;
    }
    boolean started = false;
    try {
      started = steps.tryStartExtraThread(job);
      return started;
    } finally {
      if (!started) {
        bound.uncountFirstTask(job);
        steps.ensureWorkerForQueue(); // A later task of its key may have been waiting for it.
      }
    }
  }

  @Override
  public int threadsBeforeWaiting(ThreadLimits limits) {
    return bound.threadsBeforeQueueing(limits);
  }

  @Override
  public boolean growsWhenQueueIsFull() {
    return !bound.growsFirst();
  }
}
