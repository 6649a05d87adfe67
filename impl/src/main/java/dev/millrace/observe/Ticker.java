package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.concurrent.Uncaught;
import dev.millrace.time.Pauses;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes a pool's periodic checks: its coarse clock, its alarms, its bounds in time and its size. It
 * has one daemon thread, but only while some check has work to do. A thread that retires and a
 * {@link #wake} both take the lock, so either that thread stays or another starts.
 */
public final class Ticker {
  /** The longest sleep, and the pause after a check that has thrown. */
  private static final long LONGEST_PAUSE_NANOS = MILLISECONDS.toNanos(250);

  /** An idle thread stays so long, so that bursts of tasks do not each start one. */
  private static final long KEEP_ALIVE_NANOS = SECONDS.toNanos(10);

  private final HelperThreads helpers;
  private final Pauses pauses = new Pauses();
  private final long keepAliveNanos;

  /** Written only while the pool is built. */
  private final List<Entry> checks = new ArrayList<>();

  /** Set under the lock. The thread clears it before it makes the checks. */
  private volatile boolean woken;

  @GuardedBy("this")
  private @Nullable Loop loop;

  @GuardedBy("this")
  private boolean closed;

  /** A check, and what only the thread knows of it. */
  private static final class Entry {
    final PeriodicCheck check;
    boolean idle = true;
    long dueAt;

    Entry(PeriodicCheck check) {
      this.check = check;
    }
  }

  /** Makes a ticker with no check and no thread, on the thread that builds the pool. */
  public Ticker(String poolName) {
    this(poolName, KEEP_ALIVE_NANOS);
  }

  Ticker(String poolName, long keepAliveNanos) {
    this.helpers = new HelperThreads(poolName);
    this.keepAliveNanos = keepAliveNanos;
  }

  /** Returns what runs the steps of checks that call a user's code. */
  public HelperThreads helpers() {
    return helpers;
  }

  /** Returns the pauses of the JVM, which it sees while some check has work to do. */
  public Pauses pauses() {
    return pauses;
  }

  /** Adds a check, which is idle at first. Call it before any {@link #wake}. */
  public void add(PeriodicCheck check) {
    checks.add(new Entry(check));
  }

  /** Returns the checks. */
  public List<PeriodicCheck> checks() {
    return checks.stream().map(entry -> entry.check).toList();
  }

  /** Has the idle checks made soon. It throws if it needs a thread, and cannot start one. */
  public synchronized void wake() {
    woken = true;
    if (loop != null) {
      LockSupport.unpark(loop.thread);
    } else if (!closed) {
      Loop started = new Loop(this);
      started.thread.start();
      loop = started;
    }
  }

  /** Does the same, but never throws. Returns false if no thread will make the checks. */
  public synchronized boolean tryWake() {
    try {
      wake();
      return !closed;
    } catch (VirtualMachineError | LinkageError | RuntimeException noThread) {
      return false;
    }
  }

  /** Ends the thread, after the checks' last steps. The pool calls this as it terminates. */
  synchronized void close() {
    closed = true;
    if (loop != null) {
      loop.closed = this;
      LockSupport.unpark(loop.thread);
    }
  }

  private synchronized boolean tryRetire() {
    if (woken || closed) {
      return false;
    }
    helpers.close();
    loop = null;
    return true;
  }

  /** Runs the checks that are due. Returns the time until the next, or {@code IDLE}. */
  private long tick() {
    boolean wakes = woken;
    if (wakes) {
      woken = false;
    }
    long start = System.nanoTime();
    long pause = PeriodicCheck.IDLE;
    for (int i = 0; i < checks.size(); i++) { // An iterator would need memory.
      Entry entry = checks.get(i);
      if (entry.idle ? wakes : System.nanoTime() - entry.dueAt >= 0) {
        run(entry);
      }
      pause = entry.idle ? pause : Math.min(pause, entry.dueAt - start);
    }
    long end = System.nanoTime();
    pauses.look(end);
    if (pause == PeriodicCheck.IDLE) {
      pauses.expectNobody();
      return pause;
    }
    long sleep = Math.min(LONGEST_PAUSE_NANOS, Math.max(0, start + pause - end));
    pauses.expectAfter(sleep, end);
    return sleep;
  }

  private void run(Entry entry) {
    long now = System.nanoTime();
    pauses.look(now);
    long pause = LONGEST_PAUSE_NANOS;
    try {
      pause = entry.check.check(now);
    } catch (Throwable failure) {
      Uncaught.report(failure); // The heap may be full. Then the next check matters more than ever.
    }
    entry.idle = pause == PeriodicCheck.IDLE;
    entry.dueAt = now + pause;
  }

  /**
   * The thread. It holds the pool strongly only during a check, so neither its sleep nor a stuck
   * listener keeps the pool alive.
   */
  private static final class Loop implements Runnable {
    private static final long END = -1;

    final Thread thread;
    private final HelperThreads helpers;
    private final WeakReference<Ticker> ticker;

    /**
     * Set at termination, so that the last steps happen even if nothing else refers to the pool.
     */
    volatile @Nullable Ticker closed;

    private long busyAt = System.nanoTime();
    private boolean retired;

    Loop(Ticker owner) {
      helpers = owner.helpers;
      ticker = new WeakReference<>(owner);
      thread = helpers.newThread("-ticker", this, /* daemon= */ true);
    }

    @Override
    public void run() {
      try {
        for (long pause = tick(); pause != END; pause = tick()) {
          Thread.interrupted(); // It would end every park at once.
          if (closed == null && !isWoken()) {
            LockSupport.parkNanos(pause);
          }
        }
        for (Runnable step : lastSteps()) {
          step.run();
        }
      } finally {
        if (!retired) {
          helpers.close();
        }
      }
    }

    /** A check may have used up the permit of a wake-up. */
    private boolean isWoken() {
      Ticker owner = ticker.get();
      return owner != null && owner.woken;
    }

    private long tick() {
      Ticker owner = ticker.get();
      if (owner == null || closed != null) {
        return END;
      }
      boolean woken = owner.woken;
      long pause = owner.tick();
      if (woken || pause != PeriodicCheck.IDLE) {
        busyAt = System.nanoTime();
      }
      if (pause != PeriodicCheck.IDLE) {
        return pause;
      }
      long left = owner.keepAliveNanos - (System.nanoTime() - busyAt);
      retired = left <= 0 && owner.tryRetire();
      return retired ? END : Math.max(0, left);
    }

    private List<Runnable> lastSteps() {
      Ticker owner = closed;
      closed = null;
      List<Runnable> steps = new ArrayList<>();
      for (Entry entry : owner == null ? List.<Entry>of() : owner.checks) {
        Runnable step = entry.check.lastStep();
        if (step != null) {
          steps.add(step);
        }
      }
      return steps;
    }
  }
}
