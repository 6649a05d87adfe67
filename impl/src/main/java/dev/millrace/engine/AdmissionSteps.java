package dev.millrace.engine;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The steps from which a {@link GrowthPolicy} is built: start a thread for a task, or queue it.
 * Each step resolves its own races with a shutdown and with an expiring worker, so a policy only
 * chooses their order. If a step returns false or throws, it has not accepted the task.
 */
public final class AdmissionSteps {
  private final RunState state;
  private final WorkQueue workQueue;
  private final GrowthPolicy growth;
  private final WorkerStarter starter;
  private final AtomicLong withdrawals = new AtomicLong();

  AdmissionSteps(RunState state, QueueConfig queue, WorkerStarter starter) {
    this.state = state;
    this.workQueue = queue.workQueue();
    this.growth = queue.growth();
    this.starter = starter;
  }

  /** Counts the accepted tasks. It reads the queue's own indices, so a submit pays nothing. */
  long accepted() {
    return starter.firstTasks() + workQueue.accepted() - withdrawals.get();
  }

  boolean isRunning() {
    return state.phase() == Phase.RUNNING;
  }

  /** Counts the workers, including those that are being started. */
  public int slots() {
    return state.slots();
  }

  /** Returns the workers, for a policy that looks at what they are doing. */
  public WorkerRegistry workers() {
    return state.workers();
  }

  /** Whether a task that found every worker busy would get a new one, and not have to wait. */
  public boolean wouldStartThread() {
    return state.slots() < growth.threadsBeforeWaiting(state.limits());
  }

  /** Whether a task would get a new thread, as far as the last attempt to start one shows. */
  public boolean expectsToStartThread() {
    return wouldStartThread() && !starter.lastStartFailed();
  }

  /** Starts a thread without a task, if a task that found every worker busy would get one. */
  public boolean tryStartMissingThread() {
    return starter.tryStart(growth::threadsBeforeWaiting, null);
  }

  /** Starts a thread if the pool is below its core size. */
  boolean tryStartCoreThread(@Nullable Runnable firstTask) {
    return state.slots() < state.limits().core() && starter.tryStart(ThreadLimits::core, firstTask);
  }

  /** Starts a thread if the pool is below its maximum size. */
  public boolean tryStartExtraThread(Runnable firstTask) {
    return starter.tryStart(ThreadLimits::allowed, firstTask);
  }

  /** Reserves a slot if fewer than {@code bound} are held. {@link #tryStartIn} must follow. */
  @Nullable WorkerSlot tryReserveSlot(ToIntFunction<ThreadLimits> bound) {
    return state.tryReserve(bound, /* bringsTask= */ true);
  }

  /** Starts a thread in a reserved slot, or else releases the slot. */
  boolean tryStartIn(WorkerSlot slot, Runnable firstTask) {
    return starter.start(slot, firstTask);
  }

  /**
   * Queues a task, and then checks the phase and the slots again. A shutdown and an expiring worker
   * each write first and read the queue second, so one side always sees the other.
   */
  boolean tryQueue(Runnable task) {
    return isRunning() && workQueue.offer(task) && recheck(task);
  }

  /** Returns whether a task that has just been queued stays accepted. */
  boolean recheck(Runnable task) {
    return willBeRun() || withdrawOrStartWorker(task);
  }

  private boolean willBeRun() {
    return isRunning() && state.slots() >= growth.threadsNeeded(state.limits());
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
    boolean withdrawn = workQueue.withdraw(task);
    withdrawals.addAndGet(withdrawn ? 1 : 0);
    state.tryTerminate();
    return withdrawn;
  }
}
