package dev.millrace.engine;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Padding;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The place of one worker at a time, and what other threads may know of it: how many tasks have
 * started and ended here, and whether the worker may be nudged. It has a cache line of its own.
 *
 * <p>A <i>nudge</i> is the interrupt that makes a waiting worker look at the pool's state again. It
 * must never reach a task, so a worker cannot end its wait while one is on its way.
 */
abstract class WorkerSlot extends Padding {
  private static final int BUSY = 0;
  private static final int WAITING = 1;
  private static final int INTERRUPTING = 2;
  private static final int INTERRUPTED = 3;

  private static final VarHandle STEPS = Handles.field(MethodHandles.lookup(), "steps", long.class);
  private static final VarHandle WAIT_STATE =
      Handles.field(MethodHandles.lookup(), "waitState", int.class);

  /**
   * Task starts plus task ends, so it is odd while a task runs. One word, so that no reader counts
   * a task as both running and completed. Only the holder of the slot writes it.
   */
  private long steps;

  /** The worker moves it to and from {@code BUSY}; a nudger from {@code WAITING} onwards. */
  private volatile int waitState = BUSY;

  /** The slot that was made before this one. */
  final @Nullable WorkerSlot older;

  // Written by Roster, under the lock of RunState. Roster.runs reads the thread without it.
  volatile @Nullable Thread thread;
  @Nullable WorkerSlot nextFree;

  private WorkerSlot(@Nullable WorkerSlot older) {
    this.older = older;
  }

  static WorkerSlot create(@Nullable WorkerSlot older) {
    return new Padded(older);
  }

  final void taskStarted() {
    setStepsRelease(steps | 1);
  }

  /** Takes back a start that was counted for a thread that then could not start. */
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

  final boolean isRunningTask() {
    return (stepsAcquire() & 1) == 1;
  }

  /**
   * Opens the worker to nudges. It must read the pool's state after this, as a nudger writes that
   * state before {@link #interruptIfWaiting}: then either the worker sees the change or the nudger
   * sees it wait.
   */
  final void beginWait() {
    waitState = WAITING;
  }

  /** Closes the worker to nudges. Returns false if one is on its way. */
  final boolean tryEndWait() {
    int seen = waitState;
    return seen != INTERRUPTING && WAIT_STATE.compareAndSet(this, seen, BUSY);
  }

  /** Interrupts the worker's thread if it is waiting, at most once a wait. */
  final void interruptIfWaiting() {
    Thread worker = thread;
    if (worker != null
        && waitState == WAITING
        && WAIT_STATE.compareAndSet(this, WAITING, INTERRUPTING)) {
      try {
        worker.interrupt();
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
    private long q0, q1, q2, q3, q4, q5, q6, q7;

    Padded(@Nullable WorkerSlot older) {
      super(older);
    }
  }
}
