package dev.millrace.engine.admission;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.engine.worker.Phase;
import dev.millrace.engine.worker.RunState;
import dev.millrace.engine.worker.WorkerStarter;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.task.CancellationCounter;
import dev.millrace.task.Job;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Lets submitters wait for room in a full pool. A submitter only sleeps here. Each time it wakes it
 * goes through admission again, so a task that has waited races a shutdown like any other.
 *
 * <p>Beside room in the queue, three events wake it: a shutdown, a change of limits, and a freed
 * slot that leaves the pool below its maximum. It checks for those once more before it sleeps.
 * Nothing would wake it over a user's queue, with keys or a deadline, after a refusal by a {@code
 * QueueLimit}, or while threads fail to start, so there it tries every millisecond.
 */
public final class BlockingAdmission {
  /** How often to try again when nothing will wake the submitter. */
  private static final long POLL_NANOS = MILLISECONDS.toNanos(1);

  private final RunState state;
  private final Bound bound;
  private final WorkerStarter starter;
  private final Admission admission;
  private final CancellationCounter cancellations;

  private final AtomicInteger waitingWorkers = new AtomicInteger();

  BlockingAdmission(
      RunState state,
      Bound bound,
      WorkerStarter starter,
      Admission admission,
      CancellationCounter cancellations) {
    this.state = state;
    this.bound = bound;
    this.starter = starter;
    this.admission = admission;
    this.cancellations = cancellations;
  }

  /** Sleeps between two tries, for at most {@code nanos}. */
  public static void pause(long nanos) throws InterruptedException {
    NANOSECONDS.sleep(Math.min(nanos, POLL_NANOS));
  }

  Answer admit(Runnable task, long nanos) throws InterruptedException {
    boolean worker = state.ownThreads().isWorker();
    ProducerWaiters submitters = bound.submitters();
    waitingWorkers.addAndGet(worker ? 1 : 0);
    try {
      return keepTrying(task, System.nanoTime() + Math.max(0, nanos), worker, submitters);
    } finally {
      waitingWorkers.addAndGet(worker ? -1 : 0);
      if (submitters != null) {
        submitters.propagateWakeUp();
        cancellations.wakeSubmitter();
      }
    }
  }

  private Answer keepTrying(
      Runnable task, long deadline, boolean worker, @Nullable ProducerWaiters submitters)
      throws InterruptedException {
    while (true) {
      ThreadLimits tried = state.limits();
      int slots = state.slots();
      Answer answer = admission.admit(task);
      long left = deadline - System.nanoTime();
      if (answer.isAccepted()
          || answer == Answer.SHUT_DOWN
          || answer == Answer.NO_TIME_LEFT
          || left <= 0) {
        return answer;
      }
      if (answer.cause() == Answer.Cause.KEY && bound.waitsForCaller(task)) {
        return Answer.OWN_KEY;
      }
      // Each worker raises the count before it reads it, so of two that race, at least one counts
      // both. A pool that sizes itself makes room by growing, until it is at its maximum.
      if (worker
          && tried.allowed() == tried.max()
          && waitingWorkers.get() >= workersAround(slots, tried)) {
        return Answer.LAST_WORKER;
      }
      // Nothing signals when a thread could start again, a QueueLimit relents or time is up.
      if (submitters == null || starter.lastStartFailed()) {
        pause(left);
      } else if (answer != Answer.FULL || hasDeadline(task)) {
        submitters.propagateWakeUp(); // The room may do for another submitter's task.
        pause(left);
      } else {
        submitters.awaitRoomOr(() -> hasChangedSince(tried, slots), left);
      }
    }
  }

  /** A worker that has left since the refusal has made room, and one that is yet to start will. */
  private int workersAround(int slotsBefore, ThreadLimits limits) {
    int coming = starter.lastStartFailed() ? 0 : bound.threadsBehindRefusal(limits);
    return Math.min(limits.allowed(), Math.max(coming, Math.max(slotsBefore, state.slots())));
  }

  private static boolean hasDeadline(Runnable task) {
    return task instanceof Job job && job.deadline() != null;
  }

  @SuppressWarnings("ReferenceEquality") // Every change makes a new object.
  private boolean hasChangedSince(ThreadLimits tried, int slots) {
    return state.phase() != Phase.RUNNING
        || cancellations.isPending()
        || state.slots() != slots
        || state.limits() != tried;
  }
}
