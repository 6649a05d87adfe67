package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.engine.worker.Phase;
import dev.millrace.engine.worker.RunState;
import dev.millrace.engine.worker.WorkerSlot;
import dev.millrace.engine.worker.WorkerStarter;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The steps from which a {@link GrowthPolicy} is built: start a thread for a task, or queue it.
 * Each step resolves its own races with a shutdown and with an expiring worker, so a policy only
 * chooses their order. If a step refuses or throws, it has not accepted the task.
 */
public final class AdmissionSteps {
  private final RunState state;
  private final Bound bound;
  private final WorkerStarter starter;
  private final AtomicLong withdrawals = new AtomicLong();

  AdmissionSteps(RunState state, Bound bound, WorkerStarter starter) {
    this.state = state;
    this.bound = bound;
    this.starter = starter;
  }

  /** Counts the accepted tasks. It reads the queue's own indices, so a submit pays nothing. */
  long accepted() {
    return starter.firstTasks() + bound.queue().accepted() - withdrawals.get();
  }

  boolean isRunning() {
    return state.phase() == Phase.RUNNING;
  }

  /** Counts the workers, including those that are being started. */
  int slots() {
    return state.slots();
  }

  /** Starts a thread if the pool is below its core size. */
  boolean tryStartCoreThread(@Nullable Runnable firstTask) {
    return state.slots() < state.limits().core() && starter.tryStart(ThreadLimits::core, firstTask);
  }

  /** Starts a thread if the pool is below its maximum size. */
  boolean tryStartExtraThread(@Nullable Runnable firstTask) {
    return starter.tryStart(ThreadLimits::allowed, firstTask);
  }

  boolean mayStartExtraThread() {
    return isRunning() && state.slots() < state.limits().allowed();
  }

  /** Starts a worker if queued tasks lack one. It never throws. */
  void ensureWorkerForQueue() {
    starter.ensureWorkerQuietly();
  }

  /** Reserves a slot if fewer than {@code most} are held. {@link #tryStartIn} must follow. */
  @Nullable WorkerSlot tryReserveSlot(ToIntFunction<ThreadLimits> most) {
    return state.tryReserve(most, /* bringsTask= */ true);
  }

  /** Starts a thread in a reserved slot, or else releases the slot. */
  boolean tryStartIn(WorkerSlot slot, Runnable firstTask) {
    return starter.start(slot, firstTask);
  }

  /**
   * Queues a task, and then checks the phase and the slots again. A shutdown and an expiring worker
   * each write first and read the queue second, so one side always sees the other.
   */
  Answer tryQueue(Runnable task) {
    Answer answer = isRunning() ? bound.offer(task) : Answer.SHUT_DOWN;
    return !answer.isAccepted() || recheck(task) ? answer : Answer.SHUT_DOWN;
  }

  /** Returns whether a task that has just been queued stays accepted. */
  boolean recheck(Runnable task) {
    return willBeRun() || withdrawOrStartWorker(task);
  }

  private boolean willBeRun() {
    return isRunning() && state.slots() >= bound.threadsNeeded(state.limits());
  }

  /**
   * A task that cannot be withdrawn has already gone to a worker, to {@code shutdownNow} or to a
   * removal, and so counts as accepted.
   */
  private boolean withdrawOrStartWorker(Runnable task) {
    if (!isRunning() && withdraw(task)) {
      return false;
    }
    try {
      if (!starter.ensureWorkerForQueue()) {
        starter.retryAfterFailedStart();
      }
    } catch (Throwable noThread) {
      boolean withdrawn = withdraw(task);
      starter.retryAfterFailedStart();
      if (withdrawn) {
        throw noThread;
      }
    }
    return true;
  }

  private boolean withdraw(Runnable task) {
    boolean withdrawn = bound.queue().withdraw(task);
    if (withdrawn) {
      bound.withdrawn(task);
      withdrawals.incrementAndGet();
    }
    state.tryTerminate();
    return withdrawn;
  }
}
