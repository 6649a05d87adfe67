package dev.millrace.engine.worker;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.concurrent.OomSafeLock;
import dev.millrace.concurrent.Uncaught;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.queue.WorkQueue;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The pool's phase, limits and workers. They change under one lock, and only when a thread starts
 * or ends, or a user changes the limits or shuts the pool down. Tasks and getters read them without
 * the lock.
 *
 * <p>A worker holds a {@link WorkerSlot} from before its thread is created until it exits. It is
 * <i>registered</i> in that slot while it has a thread. The limits bound the number of held slots,
 * and termination waits until none is held.
 */
public final class RunState {
  private final ReentrantLock lock = new OomSafeLock();
  private final Condition terminated = lock.newCondition();
  private final WorkerRegistry workers;
  private final OwnThreads ownThreads = new OwnThreads();
  private final RunFlags flags = RunFlags.create();
  private final WorkQueue<Runnable> workQueue;
  private final Bound bound;

  private final TaskRunner runner;

  // Only update changes these three.
  private volatile Phase phase = Phase.RUNNING;
  private volatile ThreadLimits limits;
  private volatile int slots;

  /** Any thread may set this, permanently. If two do, workers are merely told twice. */
  private volatile boolean toldOfNoWork;

  /** Only {@link #whileDropping} writes this, and its calls never overlap. */
  private volatile @Nullable Thread dropper;

  /** The calls of {@link #stop} whose callers have yet to answer the tasks that they got. */
  @GuardedBy("lock")
  private int unanswered;

  public RunState(ThreadLimits limits, Bound bound, TaskRunner runner) {
    this.limits = limits;
    this.workQueue = bound.queue();
    this.bound = bound;
    this.runner = runner;
    this.workers = new WorkerRegistry(runner.clock());
    bound.threadsChanged(limits, slots);
    flags.setFrom(phase, limits, slots, bound.threadsBeforeQueueing(limits));
  }

  public Phase phase() {
    return phase;
  }

  public ThreadLimits limits() {
    return limits;
  }

  public int slots() {
    return slots;
  }

  public RunFlags flags() {
    return flags;
  }

  public WorkerRegistry workers() {
    return workers;
  }

  public OwnThreads ownThreads() {
    return ownThreads;
  }

  /** Changes the state in such an order that no flag is ever wrongly true. */
  @GuardedBy("lock")
  private void update(Phase newPhase, ThreadLimits newLimits, int newSlots) {
    flags.clear();
    phase = newPhase;
    limits = newLimits;
    slots = newSlots;
    bound.threadsChanged(newLimits, newSlots);
    flags.setFrom(newPhase, newLimits, newSlots, bound.threadsBeforeQueueing(newLimits));
  }

  /** Whether a new worker would have anything to do. Only a running pool takes a new task. */
  boolean hasUseForWorker(boolean bringsTask) {
    return bringsTask ? phase == Phase.RUNNING : !isOutOfWork();
  }

  /** Whether no worker will ever need another task. */
  boolean isOutOfWork() {
    Phase now = phase;
    return now.isStopped() || (now == Phase.SHUTDOWN && workQueue.isEmpty());
  }

  /** Returns a slot if fewer than {@code most} are held. */
  public @Nullable WorkerSlot tryReserve(ToIntFunction<ThreadLimits> most, boolean bringsTask) {
    if (slots >= most.applyAsInt(limits)) {
      return null;
    }
    lock.lock();
    try {
      if (slots >= most.applyAsInt(limits) || !hasUseForWorker(bringsTask)) {
        return null;
      }
      WorkerSlot slot = workers.reserve();
      update(phase, limits, slots + 1);
      return slot;
    } finally {
      lock.unlock();
    }
  }

  /** Gives back a slot that has no worker. The caller must then call {@link #slotFreed}. */
  void release(WorkerSlot slot) {
    lock.lock();
    try {
      update(phase, limits, slots - 1);
      workers.free(slot);
    } finally {
      lock.unlock();
    }
  }

  /** Puts a thread into a reserved slot, unless a shutdown has overtaken it. */
  boolean tryRegister(WorkerSlot slot, Thread thread, boolean bringsTask) {
    lock.lock();
    try {
      if (!hasUseForWorker(bringsTask)) {
        return false;
      }
      workers.register(slot, thread);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Removes the thread from a slot, which stays reserved. */
  void unregister(WorkerSlot slot) {
    lock.lock();
    try {
      workers.unregister(slot);
    } finally {
      lock.unlock();
    }
  }

  /**
   * Retires a worker if the pool can spare it. The worker has then lost its slot, and must call
   * {@link #slotFreed}.
   *
   * @param expired whether it has just waited for the whole keep-alive time
   */
  boolean tryRetire(WorkerSlot slot, boolean expired) {
    lock.lock();
    try {
      boolean surplus = slots > limits.allowed() || (expired && slots > limits.permanent());
      return (surplus || isOutOfWork()) && tryRetireUnlessNeeded(slot);
    } finally {
      lock.unlock();
    }
  }

  /** Does the same unless queued tasks need the worker, whatever the core size is. */
  boolean tryRetireUnlessNeeded(WorkerSlot slot) {
    lock.lock();
    try {
      if (!tryFreeSlot(slot)) {
        return false;
      }
      workers.unregister(slot);
      if (phase == Phase.RUNNING) {
        workers.trim();
      }
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Whether it would be in vain to try that. It takes no lock. */
  boolean queueNeedsEveryWorker() {
    return flags.mayTake
        && workQueue.needsMoreThan(slots - 1)
        && slots <= bound.threadsNeeded(limits);
  }

  /**
   * Is called by a worker that has failed and could not be replaced. If queued tasks need it, this
   * registers it again and returns true. Otherwise this frees its slot.
   */
  boolean registerAgainIfNeeded(WorkerSlot slot, Thread thread) {
    lock.lock();
    try {
      if (tryFreeSlotUnlessQueueThrows(slot)) {
        return false;
      }
      workers.register(slot, thread);
      return true;
    } finally {
      lock.unlock();
    }
  }

  @GuardedBy("lock")
  private boolean tryFreeSlotUnlessQueueThrows(WorkerSlot slot) {
    try {
      return tryFreeSlot(slot);
    } catch (Throwable queueFailed) {
      return false; // The worker stays, and reports this failure if it meets it again.
    }
  }

  /**
   * Frees a slot, unless queued tasks need its worker. The count is lowered before the queue is
   * read, so a task that arrives now is seen by this worker, or its submitter sees the lower count:
   *
   * <pre>
   *   submitter              worker
   *   queues a task          lowers the count
   *   reads the count        reads the queue
   * </pre>
   */
  @GuardedBy("lock")
  private boolean tryFreeSlot(WorkerSlot slot) {
    update(phase, limits, slots - 1);
    boolean needed = true;
    try {
      needed = queueLacksWorkers();
    } finally {
      if (needed) {
        update(phase, limits, slots + 1);
      } else {
        workers.free(slot);
      }
    }
    return !needed;
  }

  /**
   * Takes the lock, since {@link #tryFreeSlot} lowers the count for a moment even if its worker
   * stays.
   */
  public boolean hasOnlyClosingWorkers() {
    lock.lock();
    try {
      return slots <= ownThreads.closingWorkers();
    } finally {
      lock.unlock();
    }
  }

  /** Whether queued tasks lack workers. */
  boolean queueLacksWorkers() {
    int held = slots;
    if (phase.isStopped() || held >= bound.threadsNeeded(limits)) {
      return false;
    }
    return workQueue.needsMoreThan(held);
  }

  /** Applies a change to the limits, and returns those from before. */
  public ThreadLimits changeLimits(UnaryOperator<ThreadLimits> change) {
    lock.lock();
    try {
      ThreadLimits old = limits;
      update(phase, change.apply(old), slots);
      if (limits.mayRetireWorkersSooner(old, slots)) {
        workers.interruptWaiting();
      }
      return old;
    } finally {
      lock.unlock();
    }
  }

  public void shutdown() {
    lock.lock();
    try {
      if (phase == Phase.RUNNING) {
        update(Phase.SHUTDOWN, limits, slots);
      }
    } finally {
      lock.unlock();
    }
    workers.interruptWaiting(); // Not under the lock, which each woken worker needs at once.
  }

  /**
   * Stops the pool, and drains it. If that finds tasks, it cannot terminate before {@link
   * #answered}.
   */
  public List<Runnable> stop() {
    lock.lock();
    try {
      if (!phase.isStopped()) {
        update(Phase.STOP, limits, slots);
      }
      workers.interruptAllBut(ownThreads.sparedByCaller());
      Thread dropping = dropper;
      if (dropping != null) {
        dropping.interrupt(); // The callback of a future may be waiting.
      }
      List<Runnable> unstarted = workQueue.takeAll();
      unanswered += unstarted.isEmpty() ? 0 : 1;
      return unstarted;
    } finally {
      lock.unlock();
    }
  }

  /** Says that the tasks from {@link #stop} have been answered, and ends the pool if it can. */
  public void answered() {
    lock.lock();
    try {
      unanswered--;
    } finally {
      lock.unlock();
    }
    try {
      tryTerminate();
    } catch (Throwable fromHook) {
      Uncaught.report(fromHook); // The caller must still get those tasks.
    }
  }

  /**
   * Whoever frees a slot, or passes it to a successor, calls this. If the pool is now below its
   * maximum, waiting submitters are woken: one may be able to start a thread, or may now be the
   * last worker and have to stop waiting.
   */
  void slotFreed() {
    try {
      if (slots < limits.allowed()) {
        bound.wakeSubmitters();
      }
    } finally {
      tryTerminate();
    }
  }

  /**
   * Ends the pool if nothing is left. Whoever removes a task calls this. If it finds a slot held,
   * whoever frees that slot will call it again.
   */
  public void tryTerminate() {
    if (phase == Phase.RUNNING) {
      return;
    }
    if (slots > 0) {
      tellWorkersOfNoWorkOnce();
    } else if (tryBeginTidying()) {
      try {
        ownThreads.runTerminatedHook(runner);
      } finally {
        endTidying();
      }
    }
  }

  /**
   * Holds off termination while tasks are taken from the queue and cancelled. The thread is
   * recorded before the queue is written, so whoever finds the queue empty also sees that thread.
   * {@link #stop} interrupts it.
   */
  public boolean whileDropping(BooleanSupplier drop) {
    dropper = Thread.currentThread();
    try {
      return drop.getAsBoolean();
    } finally {
      endDropping();
      tryTerminate();
    }
  }

  /** The interrupt from {@link #stop}, which holds the lock, must not reach the terminated hook. */
  private void endDropping() {
    lock.lock();
    try {
      dropper = null;
      Thread.interrupted();
    } finally {
      lock.unlock();
    }
  }

  private boolean tryBeginTidying() {
    lock.lock();
    try {
      boolean begun = phase == Phase.TIDYING || phase == Phase.TERMINATED;
      if (begun || slots > 0 || !isOutOfWork() || dropper != null || unanswered > 0) {
        return false;
      }
      update(Phase.TIDYING, limits, slots);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /**
   * Wakes the workers that are waiting for a task which another worker has taken. Doing that only
   * once keeps the exit of many workers linear. Once is enough: a worker that waits after this has
   * seen a late task, and uses a short timeout.
   */
  private void tellWorkersOfNoWorkOnce() {
    if (!toldOfNoWork && isOutOfWork()) {
      toldOfNoWork = true;
      workers.interruptWaiting();
    }
  }

  private void endTidying() {
    lock.lock();
    try {
      update(Phase.TERMINATED, limits, slots);
      terminated.signalAll();
    } finally {
      lock.unlock();
    }
  }

  public boolean awaitTermination(long nanos) throws InterruptedException {
    lock.lock();
    try {
      long left = nanos;
      while (phase != Phase.TERMINATED && left > 0) {
        left = terminated.awaitNanos(left);
      }
      return phase == Phase.TERMINATED;
    } finally {
      lock.unlock();
    }
  }
}
