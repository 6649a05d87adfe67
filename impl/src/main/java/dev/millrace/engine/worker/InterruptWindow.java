package dev.millrace.engine.worker;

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
 *   ticker                              worker
 *   reads the open run, and its age      its task ends
 *   CAS: that run to INTERRUPTING        CAS: that run to closed
 *   if it won, interrupts                if it lost, waits until the interrupt has been sent
 * </pre>
 *
 * <p>So the interrupt arrives before the worker clears its status for the next task. Runs have
 * numbers, so an age that was read for one run cannot win the CAS for another.
 *
 * <p>A run is <i>suspended</i> while its worker runs a rejected task. The race is then the same,
 * but a ticker that wins sends nothing, and the worker interrupts itself when it resumes.
 */
public final class InterruptWindow {
  private static final long INTERRUPTED = 0;
  private static final long INTERRUPTING = Long.MIN_VALUE;

  /** A bit that is added to the number of an open run. */
  private static final long SUSPENDED = 1L << 62;

  /**
   * Set on each worker of a pool with bounds in time, since {@code execute} is not told its caller.
   */
  static final ThreadLocal<@Nullable InterruptWindow> OF_THREAD = new ThreadLocal<>();

  /** The number of the open run, minus that of the closed run, or a state of the interrupt. */
  private final AtomicLong state = new AtomicLong();

  /** The worker writes both as it opens and closes the window. */
  private volatile @Nullable Thread thread;

  private volatile @Nullable Runnable task;

  /** Whether the worker's pool has stopped. Only the worker uses it. */
  private BooleanSupplier isStopped = () -> false;

  /** A worker calls this as it starts. */
  void bindToThread(BooleanSupplier isStopped) {
    this.isStopped = isStopped;
    OF_THREAD.set(this);
  }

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
  public static void runOutside(Runnable other) {
    InterruptWindow window = OF_THREAD.get();
    if (window == null) {
      other.run();
    } else {
      window.runSuspended(other);
    }
  }

  private void runSuspended(Runnable other) {
    long run = state.get();
    if (run >= SUSPENDED || (run < 0 && run != INTERRUPTING)) {
      other.run();
      return;
    }
    boolean suspended = run > 0 && state.compareAndSet(run, run | SUSPENDED);
    boolean interrupted = !suspended && awaitInterruptAndClearIt();
    if (interrupted && isStopped.getAsBoolean()) {
      Thread.currentThread().interrupt(); // That of shutdownNow is meant for every task.
    }
    try {
      other.run();
    } finally {
      if (suspended ? !state.compareAndSet(run | SUSPENDED, run) : interrupted) {
        boolean unused = awaitInterruptAndClearIt(); // The count must come first.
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

  /** Whether a run is open, and has not been interrupted. */
  boolean isOpen() {
    return state.get() > 0;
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
        if (run < SUSPENDED) {
          requireNonNull(thread).interrupt();
        }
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
