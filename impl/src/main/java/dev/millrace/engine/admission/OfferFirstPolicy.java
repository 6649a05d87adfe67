package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.CountingBound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.task.Job;

/**
 * For pools with keys or weights, where only the bound can tell whether a task will wait. Each task
 * is offered first, and a thread is then started if the load needs one. Under {@code QUEUE_FIRST},
 * a refusal starts a thread beyond the core, if there is a task that it could run.
 */
record OfferFirstPolicy(CountingBound bound) implements GrowthPolicy {
  @Override
  public Answer admit(Runnable entry, AdmissionSteps steps) {
    Answer answer = queue(entry, steps);
    if (answer.isAccepted() || !growsWhenQueueIsFull() || !steps.mayStartExtraThread()) {
      return answer;
    }
    if (bound.tryCountFirstTask((Job) entry)) {
      return tryStartThreadFor((Job) entry, steps) ? Answer.ACCEPTED : answer;
    }
    // It must wait for its key, but a thread for another task would make room for it.
    return bound.lacksThreads() && steps.tryStartExtraThread(null) ? queue(entry, steps) : answer;
  }

  private Answer queue(Runnable entry, AdmissionSteps steps) {
    Answer answer = steps.tryQueue(entry);
    if (answer.isAccepted()) {
      bound.signal();
    }
    return answer;
  }

  private boolean tryStartThreadFor(Job job, AdmissionSteps steps) {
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
