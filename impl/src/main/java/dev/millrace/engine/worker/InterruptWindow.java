package dev.millrace.engine.worker;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Padding;
import dev.millrace.task.PoolFuture;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.FutureTask;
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
public abstract class InterruptWindow extends Padding {
  private static final long INTERRUPTED = 0;
  private static final long INTERRUPTING = Long.MIN_VALUE;

  /** A bit that is added to the number of an open run. */
  private static final long SUSPENDED = 1L << 62;

  /** Set on each worker of a timed pool, since {@code execute} is not told its caller. */
  static final ThreadLocal<@Nullable InterruptWindow> OF_THREAD = new ThreadLocal<>();

  private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", long.class);

  /** The number of the open run, minus that of the closed run, or a state of the interrupt. */
  private volatile long state;

  /** Its worker writes this before its first run, and as it leaves its slot. */
  private volatile @Nullable Thread thread;

  /** The present task, if it is a future. The worker writes it, and the state publishes it. */
  private @Nullable FutureTask<?> future;

  /** Whether the worker's pool has stopped. Only the worker uses it. */
  private BooleanSupplier isStopped = () -> false;

  private InterruptWindow() {}

  static InterruptWindow create() {
    InterruptWindow window = new Padded();
    // These calls link the handle, which a worker could not do on a full heap.
    window.setStateRelease(INTERRUPTED);
    window.compareAndSetState(INTERRUPTED, INTERRUPTED);
    return window;
  }

  /** A worker calls this as it starts. */
  void bindToThread(BooleanSupplier isStopped) {
    this.isStopped = isStopped;
    OF_THREAD.set(this);
  }

  void forgetThread() {
    thread = null;
  }

  void open(long run, Runnable submitted) {
    if (thread == null) {
      thread = Thread.currentThread();
    }
    if (submitted instanceof FutureTask<?> task) {
      future = task;
    }
    setStateRelease(run);
  }

  void close(long run) {
    if (!compareAndSetState(run, -run)) {
      boolean unused = awaitInterruptAndClearIt();
      state = -run;
    }
    future = null;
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
    long run = state;
    if (run >= SUSPENDED || (run < 0 && run != INTERRUPTING)) {
      other.run();
      return;
    }
    boolean suspended = run > 0 && compareAndSetState(run, run | SUSPENDED);
    boolean interrupted = !suspended && awaitInterruptAndClearIt();
    if (interrupted && isStopped.getAsBoolean()) {
      Thread.currentThread().interrupt(); // That of shutdownNow is meant for every task.
    }
    try {
      other.run();
    } finally {
      if (suspended ? !compareAndSetState(run | SUSPENDED, run) : interrupted) {
        boolean unused = awaitInterruptAndClearIt(); // The count must come first.
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean awaitInterruptAndClearIt() {
    boolean interrupted = false;
    while (state == INTERRUPTING) {
      interrupted |= Thread.interrupted(); // Otherwise the park would return at once.
      LockSupport.parkNanos(Worker.INTERRUPT_DELIVERY_NANOS);
    }
    return Thread.interrupted() || interrupted;
  }

  /** Whether a run is open, and has not been interrupted. */
  boolean isOpen() {
    return state > 0;
  }

  /**
   * Interrupts the open run, unless that has been done before.
   *
   * @param isOverdue reads the age of the present run
   * @param count is called first, so that whoever learns of the interrupt finds it counted
   */
  void interruptIf(BooleanSupplier isOverdue, Runnable count) {
    long run = state;
    if (run > 0 && isOverdue.getAsBoolean() && compareAndSetState(run, INTERRUPTING)) {
      try {
        count.run();
        if (run < SUSPENDED) {
          requireNonNull(thread).interrupt();
        }
      } finally {
        state = INTERRUPTED;
      }
    }
  }

  /** Whether the task of this run has ended, or has at least shown its result to its caller. */
  boolean hasEnded(long run) {
    FutureTask<?> task = future;
    return (task != null && PoolFuture.showsResult(task)) || state == -run;
  }

  /**
   * Whether this run has begun, and will end an {@code EndWatch} before a caller learns of its end.
   */
  boolean announcesEnd() {
    long seen = state;
    FutureTask<?> task = future;
    boolean begun = seen > 0 || (seen == INTERRUPTED && thread != null);
    return begun && (task == null || PoolFuture.announcesResult(task));
  }

  /** A ticker that misses this store only interrupts later, so it needs no fence. */
  private void setStateRelease(long value) {
    STATE.setRelease(this, value);
  }

  private boolean compareAndSetState(long expected, long value) {
    return STATE.compareAndSet(this, expected, value);
  }

  @SuppressWarnings("unused")
  private static final class Padded extends InterruptWindow {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;
  }
}
