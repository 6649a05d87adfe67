package dev.millrace.engine.worker;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Padding;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The state that other threads can see of one worker: how many tasks it has started and ended, and
 * whether it is waiting. A slot is reused by later workers, and has a cache line of its own.
 *
 * <p>A <i>wake-up interrupt</i> makes a waiting worker read the pool's state again. It must never
 * reach a task, so a worker cannot end its wait while one is being sent.
 */
public abstract class WorkerSlot extends Padding {
  private static final int BUSY = 0;
  private static final int WAITING = 1;
  private static final int INTERRUPTING = 2;
  private static final int INTERRUPTED = 3;

  private static final VarHandle STEPS = Handles.field(MethodHandles.lookup(), "steps", long.class);
  private static final VarHandle LABEL =
      Handles.field(MethodHandles.lookup(), "label", Object.class);
  private static final VarHandle WAIT_STATE =
      Handles.field(MethodHandles.lookup(), "waitState", int.class);

  /**
   * Task starts plus task ends, so it is odd while a task runs. One word, so that no reader counts
   * a task as both running and completed. Only the holder of the slot writes it.
   */
  private long steps;

  /**
   * The label of the present or the last task. Only the holder of the slot writes it, and only if
   * it differs, since storing a reference costs the collector a fence. It is null while the worker
   * waits, so that it keeps no class alive.
   */
  private @Nullable Object label;

  /**
   * The worker sets {@code WAITING} and {@code BUSY}. The thread that interrupts it sets the other
   * two.
   */
  private volatile int waitState = BUSY;

  final TaskClock clock = TaskClock.create();
  final InterruptWindow interruptWindow = new InterruptWindow();

  /** Its worker writes this, in a pool with hooks and bounds in time. */
  volatile long hooksBeganAt = TaskListener.NO_TIME;

  /** The slot that was made before this one. */
  final @Nullable WorkerSlot older;

  // Written by WorkerRegistry, under the lock of RunState. The thread is also read without it.
  volatile @Nullable Thread thread;
  @Nullable WorkerSlot nextFree;

  private WorkerSlot(@Nullable WorkerSlot older) {
    this.older = older;
  }

  static WorkerSlot create(@Nullable WorkerSlot older) {
    WorkerSlot slot = new Padded(older);
    // These change nothing. They link the handles, which a worker could not do on a full heap.
    slot.tryEndWait();
    slot.taskAbandoned();
    slot.isRunningTask();
    slot.showLabelOf(Thread.currentThread());
    slot.forgetLabel();
    return slot;
  }

  /**
   * The worker calls this before {@link #taskStarted}, so whoever sees a run also sees its label.
   */
  final void showLabelOf(Runnable entry) {
    if (entry.getClass() != label) {
      Object next = EntryLabels.of(entry);
      if (next != label) {
        LABEL.setRelease(this, next);
      }
    }
  }

  final void forgetLabel() {
    LABEL.setRelease(this, (Object) null);
  }

  final @Nullable Object labelAcquire() {
    return (Object) LABEL.getAcquire(this);
  }

  final void taskStarted() {
    setStepsRelease(steps | 1);
  }

  /**
   * Undoes {@link #taskStarted} for a first task that has expired, or whose thread could not start.
   */
  final void taskAbandoned() {
    setStepsRelease(steps & ~1);
  }

  final void taskEnded() {
    setStepsRelease(steps + 1);
  }

  final long completed() {
    return stepsAcquire() >> 1;
  }

  final long started() {
    return (stepsAcquire() + 1) >> 1;
  }

  /** Whether its worker is running a task or its hooks. */
  public final boolean isRunningTask() {
    return (stepsAcquire() & 1) == 1;
  }

  /** Returns how long its worker has been busy with one task, in a pool with bounds in time. */
  public final long busyFor(long now) {
    long began = hooksBeganAt;
    return began == TaskListener.NO_TIME ? clock.ageAt(now) : Math.max(0, now - began);
  }

  /** Whether the caller of its present task may already have the result, in such a pool. */
  public final boolean isFinishing() {
    return interruptWindow.hasEnded(started());
  }

  /** Whether {@link #interruptIfOlderThan} would have anything to do. */
  public final boolean isDueForInterrupt(long nanos, long now) {
    return interruptWindow.isOpen() && clock.ageAt(now) > nanos;
  }

  /** Interrupts its task, once, if that began more than {@code nanos} before {@code now}. */
  public final void interruptIfOlderThan(long nanos, long now, Runnable count) {
    interruptWindow.interruptIf(() -> clock.ageAt(now) > nanos, count);
  }

  /**
   * Allows wake-up interrupts. The worker must read the pool's state after this call, and other
   * threads write that state before {@link #interruptIfWaiting}. So either the worker sees the
   * change, or the other thread sees that it is waiting.
   */
  final void beginWait() {
    waitState = WAITING;
  }

  /** Forbids wake-up interrupts again. Returns false if one is being sent. */
  final boolean tryEndWait() {
    int seen = waitState;
    return seen != INTERRUPTING && WAIT_STATE.compareAndSet(this, seen, BUSY);
  }

  /** Interrupts the worker's thread if it is waiting, at most once a wait. */
  final void interruptIfWaiting() {
    if (waitState == WAITING && WAIT_STATE.compareAndSet(this, WAITING, INTERRUPTING)) {
      try {
        // Only now is it certain whose slot this is, since that worker cannot leave.
        Thread worker = thread;
        if (worker != null) {
          worker.interrupt();
        }
      } finally {
        waitState = INTERRUPTED;
      }
    }
  }

  /** Pairs with {@link #setStepsRelease}: whoever counts a task as completed sees what it did. */
  private long stepsAcquire() {
    return (long) STEPS.getAcquire(this);
  }

  /** Volatile stores here would add two fences to every task. */
  private void setStepsRelease(long value) {
    STEPS.setRelease(this, value);
  }

  @SuppressWarnings("unused")
  private static final class Padded extends WorkerSlot {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;

    Padded(@Nullable WorkerSlot older) {
      super(older);
    }
  }
}
