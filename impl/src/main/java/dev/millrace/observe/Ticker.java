package dev.millrace.observe;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.concurrent.Uncaught;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one daemon thread that makes a pool's periodic checks: its alarms, its bounds in time and its
 * size. It holds the pool strongly only during a check, so neither its sleep nor a stuck listener
 * keeps the pool alive.
 */
final class Ticker implements Runnable {
  /** The longest sleep, and the pause after a check that has thrown. */
  private static final long LONGEST_PAUSE_NANOS = MILLISECONDS.toNanos(250);

  private final HelperThreads helpers;
  private final WeakReference<PeriodicCheck[]> checks;

  /** Set at termination, so that the last check happens even if nothing else refers to the pool. */
  private volatile PeriodicCheck @Nullable [] terminated;

  /** Only this thread uses it. */
  private final long[] dueAt;

  private Ticker(PeriodicCheck[] checks, HelperThreads helpers) {
    this.helpers = helpers;
    this.checks = new WeakReference<>(checks);
    this.dueAt = new long[checks.length];
    Arrays.fill(dueAt, System.nanoTime());
  }

  /** Starts the thread. The pool must keep the action that this returns, and run it as it ends. */
  static Runnable start(List<PeriodicCheck> checks, HelperThreads helpers) {
    PeriodicCheck[] held = checks.toArray(new PeriodicCheck[0]);
    Ticker ticker = new Ticker(held, helpers);
    Thread thread = helpers.newThread("-ticker", ticker, /* daemon= */ true);
    thread.start();
    return () -> {
      ticker.terminated = held;
      LockSupport.unpark(thread);
    };
  }

  @Override
  public void run() {
    try {
      for (long pause = tick(); pause >= 0; pause = tick()) {
        Thread.interrupted(); // It would end every park at once.
        if (terminated == null) {
          LockSupport.parkNanos(pause);
        }
      }
      lastSteps().forEach(Runnable::run);
    } finally {
      helpers.close();
    }
  }

  /** Runs the checks that are due. Returns the time until the next, or -1 if the pool has gone. */
  private long tick() {
    PeriodicCheck[] all = checks.get();
    if (all == null || terminated != null) {
      return -1;
    }
    long next = System.nanoTime() + LONGEST_PAUSE_NANOS;
    for (int i = 0; i < all.length; i++) {
      dueAt[i] = runIfDue(all[i], dueAt[i]);
      next = dueAt[i] - next < 0 ? dueAt[i] : next;
    }
    return Math.max(0, next - System.nanoTime());
  }

  /** Returns when the check is next due. */
  private static long runIfDue(PeriodicCheck check, long dueAt) {
    long now = System.nanoTime();
    try {
      return now - dueAt < 0 ? dueAt : now + check.check(now);
    } catch (Throwable failure) {
      Uncaught.report(failure); // The heap may be full. Then the next check matters more than ever.
      return now + LONGEST_PAUSE_NANOS;
    }
  }

  private List<Runnable> lastSteps() {
    PeriodicCheck[] all = requireNonNullElse(terminated, new PeriodicCheck[0]);
    terminated = null;
    return Stream.of(all).flatMap(check -> Stream.ofNullable(check.lastStep())).toList();
  }
}
