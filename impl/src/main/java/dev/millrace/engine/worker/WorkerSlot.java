package dev.millrace.engine.worker;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Padding;
import dev.millrace.time.CoarseClock;
import dev.millrace.time.TaskClock;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Predicate;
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

  /** Only ever set. A thread that misses the write links them again. */
  private static boolean linked;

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

  // Both are null unless the pool is timed.
  final @Nullable TaskClock clock;
  final @Nullable InterruptWindow interruptWindow;

  // Written by WorkerRegistry, under the lock of RunState, and by passTo. Anyone reads the thread.
  volatile @Nullable Thread thread;
  @Nullable WorkerSlot nextFree;

  private WorkerSlot(@Nullable CoarseClock coarse, int workers) {
    this.clock = coarse == null ? null : TaskClock.create(coarse, workers);
    this.interruptWindow = coarse == null ? null : InterruptWindow.create();
  }

  static WorkerSlot create(@Nullable CoarseClock coarse, int workers) {
    WorkerSlot slot = new Padded(coarse, workers);
    if (!linked) {
      slot.linkHandles();
      linked = true;
    }
    return slot;
  }

  /** These calls change nothing. A worker could not make the first on a full heap. */
  private void linkHandles() {
    tryEndWait();
    taskAbandoned();
    isRunningTask();
    showLabelOf(Thread.currentThread());
    forgetLabel();
  }

  /** Takes over the counts and times of a free slot. No other thread may know this one yet. */
  final void absorb(WorkerSlot other, long now) {
    setStepsRelease(steps + other.stepsAcquire());
    if (clock != null) {
      clock.absorb(other.clock(), now);
    }
  }

  /** Returns its worker's times. The pool must be timed. */
  public final TaskClock clock() {
    return requireNonNull(clock);
  }

  /** See {@link TaskClock#idle}. */
  final void idle() {
    if (clock != null) {
      clock.idle();
    }
  }

  /** Whether it has a worker. */
  public final boolean hasThread() {
    return thread != null;
  }

  /**
   * Its worker moves to a thread that has yet to start. That needs no lock: {@code shutdownNow}
   * either finds that thread here, or has written the phase before the thread reads it.
   */
  final void passTo(Thread next) {
    thread = next;
    if (interruptWindow != null) {
      interruptWindow.forgetThread();
    }
  }

  final void forgetThread() {
    thread = null;
    forgetLabel();
    if (interruptWindow != null) {
      interruptWindow.forgetThread();
    }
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

  /** Whether the caller of its present task may already have the result, in a timed pool. */
  public final boolean isFinishing() {
    return requireNonNull(interruptWindow).hasEnded(started());
  }

  /**
   * Whether an {@code EndWatch} will hear of the end of its present task in time. Call it before
   * {@link #isFinishing}.
   */
  public final boolean announcesEnd() {
    return requireNonNull(interruptWindow).announcesEnd();
  }

  /** Whether {@link #interruptIf} would have anything to do. */
  public final boolean isDueForInterrupt(Predicate<TaskClock> isOverdue) {
    return requireNonNull(interruptWindow).isOpen() && isOverdue.test(clock());
  }

  /** Interrupts its task, once, if its clock shows that it is overdue. */
  public final void interruptIf(Predicate<TaskClock> isOverdue, Runnable count) {
    requireNonNull(interruptWindow).interruptIf(() -> isOverdue.test(clock()), count);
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

    Padded(@Nullable CoarseClock coarse, int workers) {
      super(coarse, workers);
    }
  }
}
