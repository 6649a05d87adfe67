package dev.millrace.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.queue.ProducerWaiters;
import dev.millrace.task.CancellationCounter;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets submitters wait for room in a full pool. A submitter only sleeps here. Each time it wakes it
 * goes through admission again, so a task that has waited races a shutdown like any other.
 */
final class BlockingAdmission {
  /** How often to try again when nothing will wake the submitter. */
  private static final long POLL_NANOS = MILLISECONDS.toNanos(1);

  private final RunState state;
  private final TaskCounter counter;
  private final WorkerStarter starter;
  private final Predicate<Runnable> tryAdmit;
  private final CancellationCounter cancellations;
  private final Supplier<TimeBounds> bounds;
  private final AtomicInteger waitingWorkers = new AtomicInteger();

  BlockingAdmission(
      RunState state,
      TaskCounter counter,
      WorkerStarter starter,
      Predicate<Runnable> tryAdmit,
      CancellationCounter cancellations,
      Supplier<TimeBounds> bounds) {
    this.bounds = bounds;
    this.state = state;
    this.counter = counter;
    this.starter = starter;
    this.tryAdmit = tryAdmit;
    this.cancellations = cancellations;
  }

  /** Sleeps between two tries, for at most {@code nanos}. */
  static void pause(long nanos) throws InterruptedException {
    NANOSECONDS.sleep(Math.min(nanos, POLL_NANOS));
  }

  AdmissionResult admit(Runnable task, long nanos) throws InterruptedException {
    boolean worker = state.ownThreads().isWorker();
    ProducerWaiters submitters = counter.submitters();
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

  private AdmissionResult keepTrying(
      Runnable task, long deadline, boolean worker, @Nullable ProducerWaiters submitters)
      throws InterruptedException {
    while (true) {
      ThreadLimits tried = state.limits();
      int slots = state.slots();
      if (tryAdmit.test(task)) {
        return AdmissionResult.ACCEPTED;
      }
      long left = deadline - System.nanoTime();
      if (left <= 0 || state.phase() != Phase.RUNNING) {
        return AdmissionResult.REFUSED;
      }
      // Each worker raises the count before it reads it, so of two that race, at least one counts
      // both. A pool that sizes itself makes room by growing, until it is at its maximum.
      if (worker
          && tried.allowed() == tried.max()
          && waitingWorkers.get() >= Math.min(state.slots(), tried.allowed())) {
        return AdmissionResult.LAST_WORKER;
      }
      // Nothing signals when a thread could start again, or when a predicted wait has fallen.
      if (submitters == null
          || starter.lastStartFailed()
          || bounds.get().predictedWait() != TimeBounds.OFF) {
        pause(left);
      } else {
        submitters.awaitRoomOr(() -> hasChangedSince(tried, slots), left);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Every change makes a new object.
  private boolean hasChangedSince(ThreadLimits tried, int slots) {
    return state.phase() != Phase.RUNNING
        || cancellations.isPending()
        || state.slots() != slots
        || state.limits() != tried;
  }
}
