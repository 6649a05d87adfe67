package dev.millrace.engine;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The time during which one worker's task may be interrupted for running too long. The worker opens
 * the window just before the task, and closes it just after. The two threads race for one CAS:
 *
 * <pre>
 *   watcher                              worker
 *   reads the open run, and its age      its task ends
 *   CAS: that run to INTERRUPTING        CAS: that run to closed
 *   if it won, interrupts                if it lost, waits until the interrupt has been sent
 * </pre>
 *
 * <p>So the interrupt arrives before the worker clears its status for the next task. Runs have
 * numbers, so an age that was read for one run cannot win the CAS for another.
 */
final class InterruptWindow {
  private static final long INTERRUPTED = 0;
  private static final long INTERRUPTING = Long.MIN_VALUE;
  private static final long SUSPENDED = Long.MIN_VALUE + 1;

  /** Set on each worker of a pool with bounds in time. */
  static final ThreadLocal<@Nullable InterruptWindow> OF_THREAD = new ThreadLocal<>();

  /** The number of the open run, minus that of the closed run, or one of the constants. */
  private final AtomicLong state = new AtomicLong();

  /** The worker writes both as it opens and closes the window. */
  private volatile @Nullable Thread thread;

  private volatile @Nullable Runnable task;

  void open(long run, Runnable submitted) {
    thread = Thread.currentThread();
    task = submitted;
    state.set(run);
  }

  void close(long run) {
    if (!state.compareAndSet(run, -run)) {
      boolean unused = awaitInterruptAndClearIt();
      state.set(-run);
    }
    task = null;
    thread = null;
  }

  /**
   * Runs a rejected task on its submitter. If that is a worker, an interrupt for the worker's own
   * task is held back until the other has ended.
   */
  static void runOutside(Runnable other) {
    InterruptWindow window = OF_THREAD.get();
    long run = window == null ? SUSPENDED : window.state.get();
    if (window == null || (run < 0 && run != INTERRUPTING)) {
      other.run();
      return;
    }
    boolean suspended = run > 0 && window.state.compareAndSet(run, SUSPENDED);
    boolean interrupted = !suspended && window.awaitInterruptAndClearIt();
    try {
      other.run();
    } finally {
      if (suspended) {
        window.state.set(run);
      } else if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean awaitInterruptAndClearIt() {
    boolean interrupted = false;
    while (state.get() == INTERRUPTING) {
      interrupted |= Thread.interrupted(); // Otherwise the park would return at once.
      LockSupport.parkNanos(Worker.INTERRUPT_DELIVERY_NANOS);
    }
    return Thread.interrupted() || interrupted;
  }

  /**
   * Interrupts the open run, unless that has been done before.
   *
   * @param isOverdue reads the age of the present run
   * @param count is called first, so that whoever learns of the interrupt finds it counted
   */
  void interruptIf(BooleanSupplier isOverdue, Runnable count) {
    long run = state.get();
    if (run > 0 && isOverdue.getAsBoolean() && state.compareAndSet(run, INTERRUPTING)) {
      try {
        count.run();
        requireNonNull(thread).interrupt();
      } finally {
        state.set(INTERRUPTED);
      }
    }
  }

  /** Whether the task of this run has ended, or has at least shown its result to its caller. */
  boolean hasEnded(long run) {
    return (task instanceof FutureTask<?> future && future.isDone() && !future.isCancelled())
        || state.get() == -run;
  }
}
