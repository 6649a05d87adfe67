package dev.millrace.engine.worker;

import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Starts workers. A start has four steps: reserve a slot, ask the factory for a thread with no lock
 * held, register the thread, and start it. Each step can fail, and a failure undoes the steps
 * before it.
 */
public final class WorkerStarter {
  private final RunState state;
  private final Bound bound;
  private final TaskRunner runner;
  private final boolean threadPerTask;
  private final AtomicLong firstTasks = new AtomicLong();
  private final ToIntFunction<ThreadLimits> threadsNeeded;

  /** Written by whoever ends a start. It only decides how a submitter waits. */
  private volatile boolean lastStartFailed;

  public WorkerStarter(RunState state, Bound bound, TaskRunner runner, boolean threadPerTask) {
    this.threadPerTask = threadPerTask;
    this.state = state;
    this.bound = bound;
    this.runner = runner;
    this.threadsNeeded = bound::threadsNeeded;
  }

  /** Counts the tasks that went straight to a new thread. */
  public long firstTasks() {
    return firstTasks.get();
  }

  /**
   * Whether the last attempt to start a thread failed. Nothing signals when one could succeed
   * again.
   */
  public boolean lastStartFailed() {
    return lastStartFailed;
  }

  /**
   * Starts a worker if there are fewer than {@code most}. If this returns false or throws, {@code
   * firstTask} will not run.
   */
  public boolean tryStart(ToIntFunction<ThreadLimits> most, @Nullable Runnable firstTask) {
    WorkerSlot slot = state.tryReserve(most, firstTask != null);
    return slot != null && start(slot, firstTask);
  }

  /** Works like {@link #tryStart}, in a slot that is already reserved. */
  public boolean start(WorkerSlot slot, @Nullable Runnable firstTask) {
    boolean started = false;
    try {
      started = launchOrRelease(slot, firstTask);
      if (started && firstTask != null) {
        firstTasks.incrementAndGet();
      }
      return started;
    } finally {
      if (!started) {
        retryAfterFailedStart();
      }
    }
  }

  /**
   * Starts a worker if queued tasks lack one. If this returns false or throws, the start failed,
   * and the caller must call {@link #retryAfterFailedStart}.
   */
  public boolean ensureWorkerForQueue() {
    WorkerSlot slot = state.queueLacksWorkers() ? state.tryReserve(threadsNeeded, false) : null;
    return slot == null || launchOrRelease(slot, null);
  }

  /** Does the same, retry included, for a caller that has nobody to tell of a failure. */
  public void ensureWorkerQuietly() {
    try {
      if (!ensureWorkerForQueue()) {
        retryAfterFailedStart();
      }
    } catch (Throwable noThread) {
      retryAfterFailedStart();
    }
  }

  /**
   * Tries once more to start a worker, since other submitters may have seen the reserved slot and
   * queued their tasks for it. If this fails too, their tasks wait for the next submit, as in the
   * JDK's pool.
   */
  public void retryAfterFailedStart() {
    try {
      ensureWorkerForQueue();
    } catch (Throwable failedAgain) {
      // The caller already has the first failure to report.
    }
  }

  /**
   * Passes the slot of a worker that has failed to a new thread. Returns false, with the slot still
   * reserved, if there is none or the pool has no place for one; an exception is then added to
   * {@code failure}.
   */
  boolean tryStartSuccessor(WorkerSlot slot, Throwable failure) {
    try {
      boolean surplus = state.slots() > state.limits().allowed();
      return !surplus && state.hasUseForWorker(false) && launch(slot, null);
    } catch (Throwable cause) {
      addSuppressed(failure, cause);
      return false;
    }
  }

  /** Passes the caller's slot to a new thread. After true, the caller must leave it alone. */
  boolean tryPassOn(WorkerSlot slot) {
    try {
      Worker worker = new OneTaskWorker(this, state, bound, runner, slot);
      Thread next = newThread(worker);
      if (next != null) {
        worker.assign(null);
        slot.passTo(next);
        next.start();
      }
      return next != null;
    } catch (Throwable noThread) {
      slot.passTo(Thread.currentThread());
      return false;
    }
  }

  private boolean launchOrRelease(WorkerSlot slot, @Nullable Runnable firstTask) {
    boolean started = false;
    try {
      started = launch(slot, firstTask);
      return started;
    } finally {
      lastStartFailed = !started;
      if (!started) {
        state.release(slot);
        state.slotFreed();
      }
    }
  }

  private boolean launch(WorkerSlot slot, @Nullable Runnable firstTask) {
    Worker worker =
        threadPerTask
            ? new OneTaskWorker(this, state, bound, runner, slot)
            : new Worker(this, state, bound, runner, slot);
    Thread thread = newThread(worker);
    if (thread == null) {
      return false;
    }
    if (!state.tryRegister(slot, thread, firstTask != null)) {
      return false;
    }
    try {
      worker.assign(firstTask);
      thread.start();
      return true;
    } catch (Throwable failure) {
      slot.taskAbandoned();
      state.unregister(slot);
      throw failure;
    }
  }

  private @Nullable Thread newThread(Worker worker) {
    Thread thread = runner.hooks().newThread(worker);
    if (thread != null && thread.getState() != Thread.State.NEW) {
      throw new IllegalThreadStateException("The thread factory returned a started thread");
    }
    return thread;
  }

  private static void addSuppressed(Throwable failure, Throwable cause) {
    try {
      if (cause != failure) {
        failure.addSuppressed(cause);
      }
    } catch (OutOfMemoryError heapIsFull) {
      // Losing the second exception is better than losing the slot.
    }
  }
}
