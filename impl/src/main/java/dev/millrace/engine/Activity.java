package dev.millrace.engine;

import dev.millrace.queue.Handles;
import dev.millrace.queue.Padding;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * What one worker is doing, for other threads to see, on a cache line of its own: how many tasks it
 * has started and finished, and whether it may be nudged.
 *
 * <p>A <i>nudge</i> is the interrupt that makes a waiting worker look at the pool's state again. It
 * must never reach a task, so a worker cannot end its wait while one is on its way.
 */
abstract class Activity extends Padding {
  private static final int BUSY = 0;
  private static final int WAITING = 1;
  private static final int NUDGING = 2;
  private static final int NUDGED = 3;

  private static final VarHandle STEPS = Handles.field(MethodHandles.lookup(), "steps", long.class);
  private static final VarHandle GATE = Handles.field(MethodHandles.lookup(), "gate", int.class);

  /**
   * Task starts plus task ends, so it is odd while a task runs. One word, so that no reader counts
   * a task as both running and completed. Only the worker writes it.
   */
  private long steps;

  /** The worker moves it to and from {@code BUSY}; a nudger from {@code WAITING} onwards. */
  private volatile int gate = BUSY;

  private Activity() {}

  static Activity create() {
    return new Padded();
  }

  final void taskStarted() {
    setStepsRelease(steps | 1);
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
   * state before {@link #nudge}: then either the worker sees the change or the nudger sees it wait.
   */
  final void beginWait() {
    gate = WAITING;
  }

  /** Closes the worker to nudges. Returns false if one is on its way. */
  final boolean tryEndWait() {
    int seen = gate;
    return seen != NUDGING && GATE.compareAndSet(this, seen, BUSY);
  }

  /** Interrupts the worker's thread if it is waiting, at most once a wait. */
  final void nudge(Thread thread) {
    if (gate == WAITING && GATE.compareAndSet(this, WAITING, NUDGING)) {
      try {
        thread.interrupt();
      } finally {
        gate = NUDGED;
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
  private static final class Padded extends Activity {
    private long q0, q1, q2, q3, q4, q5, q6, q7;
  }
}
