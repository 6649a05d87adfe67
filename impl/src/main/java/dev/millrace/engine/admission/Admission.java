package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.worker.RunState;
import dev.millrace.engine.worker.WorkerStarter;
import dev.millrace.queue.DirectProducer;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.task.BoundedJob;
import dev.millrace.task.CancellationCounter;
import dev.millrace.task.Job;
import org.jspecify.annotations.Nullable;

/** The way into a pool. It gives each task to a new thread or to the queue, or says why not. */
public final class Admission {
  private final RunState state;
  private final Bound bound;
  private final GrowthPolicy growth;
  private final WorkerStarter starter;
  private final AdmissionSteps steps;
  private final @Nullable Purger purger;
  private final BlockingAdmission blocking;

  /**
   * Makes the admission of one pool.
   *
   * @param purger null if the pool leaves cancelled tasks in its queue
   */
  public Admission(
      RunState state, QueueConfig queue, WorkerStarter starter, @Nullable Purger purger) {
    this.state = state;
    this.bound = queue.bound();
    this.growth = queue.growth();
    this.starter = starter;
    this.steps = new AdmissionSteps(state, bound, starter);
    this.purger = purger;
    this.blocking = new BlockingAdmission(state, bound, starter, this, cancellations());
  }

  /** Admits an entry. After a refusal or an exception, its task will not run. */
  public Answer admit(Runnable entry) {
    return entry instanceof BoundedJob job && job.deadline() != null
        ? admitWithDeadline(job)
        : admitOrPurge(entry);
  }

  private Answer admitWithDeadline(Job job) {
    if (job.isOutOfTime() && steps.isRunning()) {
      return Answer.NO_TIME_LEFT;
    }
    Answer answer = admitOrPurge(job);
    if (answer.isAccepted()) {
      bound.acceptedWithDeadline(job);
    }
    return answer;
  }

  private Answer admitOrPurge(Runnable entry) {
    Answer answer = growth.admit(entry, steps);
    return answer.isAccepted() ? answer : admitAfterPurge(entry, answer);
  }

  /** Does the same, waiting up to {@code nanos} while the pool has no place for it. */
  public Answer admit(Runnable entry, long nanos) throws InterruptedException {
    return blocking.admit(entry, nanos);
  }

  /** It tries again even if it removes nothing, since another submitter may just have made room. */
  private Answer admitAfterPurge(Runnable entry, Answer refusal) {
    Answer answer = refusal;
    boolean freed = true;
    while (purger != null && freed && steps.isRunning()) {
      freed = purger.purge();
      answer = growth.admit(entry, steps);
      if (answer.isAccepted()) {
        return answer;
      }
    }
    bound.refused(entry, answer);
    if (steps.isRunning()) {
      // Tasks whose thread failed to start may fill the pool. No other submit would get past them.
      steps.ensureWorkerForQueue();
    }
    return steps.isRunning() ? answer : Answer.SHUT_DOWN;
  }

  /** Returns a quicker way to admit most tasks, or null if this pool's queue or bound has none. */
  public @Nullable FlatPath newFlatPath() {
    DirectProducer queue = bound.queue().directProducer();
    return queue == null || bound.limits().size() > 1
        ? null
        : new FlatPath(state.flags(), queue, steps, bound);
  }

  /** Returns where the pool's futures report that they were cancelled while they waited. */
  public CancellationCounter cancellations() {
    return purger == null ? CancellationCounter.IGNORED : purger.cancellations();
  }

  /** Counts the tasks that have been accepted. */
  public long accepted() {
    return steps.accepted();
  }

  /** Whether a task that found every worker busy would get a new one, and not have to wait. */
  public boolean wouldStartThread() {
    return state.slots() < growth.threadsBeforeWaiting(state.limits());
  }

  /** The same, unless the last attempt to start a thread failed. */
  public boolean expectsToStartThread() {
    return wouldStartThread() && !starter.lastStartFailed();
  }

  /** Whether submitters wait for a worker of a direct hand-off. */
  public boolean hasWaitingSubmitters() {
    ProducerWaiters submitters = bound.submitters();
    return submitters != null && submitters.hasWaiters() && bound.capacity() == 0;
  }
}
