package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.concurrent.ThreadOrigin;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one daemon thread that checks a pool's alarms, bounds in time and size. It holds the pool
 * strongly only during a check, so neither its sleep nor a stuck listener keeps the pool alive.
 *
 * <p>If it has only alarms to check, it calls their listener itself. Otherwise a {@link
 * HelperThread} does that, so that a slow listener delays nothing but later alarms.
 */
final class Watcher implements Runnable {
  /** The longest sleep, and the pause after a check that has thrown. */
  private static final long LONGEST_PAUSE_NANOS = MILLISECONDS.toNanos(250);

  private final HelperThread helper;
  private final boolean steers;
  private final WeakReference<Watched> watched;

  /** Set at termination, so that the last check happens even if nothing else refers to the pool. */
  private volatile @Nullable Watched terminated;

  // Only this thread uses the rest.
  private final long[] checksDueAt;
  private long alarmsDueAt;
  private long pause;
  private boolean finished;

  private record Watched(@Nullable AlarmChecker alarms, List<PeriodicCheck> checks) {}

  private Watcher(String poolName, Watched watched) {
    this.helper = new HelperThread(poolName + "-alarms", /* daemon= */ true);
    this.steers = !watched.checks().isEmpty();
    this.watched = new WeakReference<>(watched);
    long now = System.nanoTime();
    checksDueAt = new long[watched.checks().size()];
    Arrays.fill(checksDueAt, now);
    alarmsDueAt = now + (watched.alarms() == null ? 0 : watched.alarms().tickNanos);
  }

  /** Starts the thread. The pool must keep the action that this returns, and run it as it ends. */
  static Runnable start(
      String poolName, @Nullable AlarmChecker alarms, List<PeriodicCheck> checks) {
    Watched watched = new Watched(alarms, checks);
    Watcher watcher = new Watcher(poolName, watched);
    Thread thread = ThreadOrigin.ofCurrentThread().newThread(watcher, /* daemon= */ true);
    thread.setName(poolName + (watcher.steers ? "-watcher" : "-alarms"));
    thread.start();
    return () -> {
      watcher.terminated = watched;
      LockSupport.unpark(thread);
    };
  }

  @Override
  public void run() {
    while (!finished) {
      Thread.interrupted(); // A listener may leave one, which would end every park at once.
      if (terminated == null) {
        LockSupport.parkNanos(pause);
      }
      try {
        deliver(check());
      } catch (Throwable failure) {
        // The heap may be full, or the log broken. Then the next check matters more than ever.
        LockSupport.parkNanos(LONGEST_PAUSE_NANOS);
      }
    }
  }

  /** Runs the checks that are due, and returns the alarms that they raise. */
  private @Nullable Runnable check() {
    Watched pool = watched.get();
    if (pool == null || terminated != null) {
      return finish(pool == null ? null : pool.alarms());
    }
    pause = LONGEST_PAUSE_NANOS;
    for (int i = 0; i < checksDueAt.length; i++) {
      checksDueAt[i] = runIfDue(pool.checks().get(i), checksDueAt[i]);
    }
    Runnable alarms = pool.alarms() == null ? null : checkAlarmsIfDue(pool.alarms());
    long now = System.nanoTime();
    for (long dueAt : checksDueAt) {
      pause = Math.min(pause, dueAt - now);
    }
    return alarms;
  }

  /** Returns when the check is next due. */
  private long runIfDue(PeriodicCheck check, long dueAt) {
    long now = System.nanoTime();
    try {
      return now - dueAt < 0 ? dueAt : now + check.check(now);
    } catch (Throwable failure) {
      // The other checks must go on.
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
      return now + LONGEST_PAUSE_NANOS;
    }
  }

  private @Nullable Runnable checkAlarmsIfDue(AlarmChecker alarms) {
    long now = System.nanoTime();
    boolean due = now - alarmsDueAt >= 0;
    if (due) {
      alarmsDueAt = now + alarms.tickNanos;
    }
    pause = Math.min(pause, alarmsDueAt - now);
    return due && !helper.isBusy() ? alarms.check(now) : null;
  }

  private @Nullable Runnable finish(@Nullable AlarmChecker alarms) {
    Runnable last = alarms == null ? null : alarms.lastCheck();
    finished = true;
    terminated = null;
    return last;
  }

  private void deliver(@Nullable Runnable alarms) throws InterruptedException {
    if (alarms == null) {
      return;
    }
    Thread.interrupted();
    helper.awaitJob(); // Only the last alarms can find it busy.
    if (finished || !steers) {
      alarms.run();
    } else {
      helper.start(alarms);
    }
  }
}
