package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.ThreadOrigin;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.AlarmListener;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.PoolStats;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The daemon thread that checks one pool's alarms and calls the listener. It holds the pool
 * strongly only during a check, so neither its sleep nor a stuck listener keeps the pool alive.
 */
final class AlarmThread {
  private static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(1);
  private static final long LONGEST_TICK_NANOS = MILLISECONDS.toNanos(250);

  private final List<AlarmState> states;
  private final AlarmListener listener;
  private final Supplier<PoolStats> stats;

  /** Set at termination, so that the last check happens even if nothing else refers to the pool. */
  private final AtomicReference<@Nullable AlarmThread> stopped = new AtomicReference<>();

  private final Thread thread;

  /** What one check has found. It does not refer to the pool. */
  private record CheckResult(List<Alarm> alarms, AlarmListener listener, boolean last) {}

  private AlarmThread(
      String name, Alarms alarms, List<AlarmCheck> checks, Supplier<PoolStats> stats) {
    long repeat = NANOSECONDS.convert(alarms.repeatInterval());
    this.states = checks.stream().map(check -> new AlarmState(check, repeat)).toList();
    this.listener = alarms.listener();
    this.stats = stats;
    this.thread = newThread(name, new WeakReference<>(this), stopped, tickOf(alarms));
  }

  static AlarmThread start(
      String name, Alarms alarms, List<AlarmCheck> checks, Supplier<PoolStats> stats) {
    AlarmThread alarmThread = new AlarmThread(name, alarms, checks, stats);
    alarmThread.thread.start();
    return alarmThread;
  }

  void stop() {
    stopped.set(this);
    LockSupport.unpark(thread);
  }

  private static Thread newThread(
      String name,
      WeakReference<AlarmThread> alarmThread,
      AtomicReference<@Nullable AlarmThread> stopped,
      long tick) {
    Runnable loop =
        () -> {
          do {
            Thread.interrupted(); // A listener may leave one, which would end every park at once.
            LockSupport.parkNanos(tick);
          } while (checkAndNotify(alarmThread, stopped));
        };
    Thread thread = ThreadOrigin.ofCurrentThread().newThread(loop, /* daemon= */ true);
    thread.setName(name + "-alarms");
    return thread;
  }

  private static boolean checkAndNotify(
      WeakReference<AlarmThread> alarmThread, AtomicReference<@Nullable AlarmThread> stopped) {
    try {
      CheckResult result = check(alarmThread, stopped);
      if (result != null) {
        result.alarms().forEach(alarm -> notifyListener(result.listener(), alarm));
      }
      return result != null && !result.last();
    } catch (Throwable failure) {
      // The heap may be full, or the log broken. Then the next check matters more than ever.
      return true;
    }
  }

  private static @Nullable CheckResult check(
      WeakReference<AlarmThread> reference, AtomicReference<@Nullable AlarmThread> stopped) {
    AlarmThread alarmThread = reference.get();
    if (alarmThread == null) {
      return null;
    }
    boolean last = stopped.get() != null;
    long now = System.nanoTime();
    List<Alarm> alarms = new ArrayList<>();
    alarmThread.states.forEach(
        alarmState ->
            alarms.addAll(
                last
                    ? alarmState.last(alarmThread.stats)
                    : alarmState.check(now, alarmThread.stats)));
    CheckResult result = new CheckResult(alarms, alarmThread.listener, last);
    if (last) {
      stopped.set(null);
    }
    return result;
  }

  private static void notifyListener(AlarmListener listener, Alarm alarm) {
    try {
      listener.onAlarm(alarm);
    } catch (Throwable failure) {
      try {
        System.getLogger("dev.millrace")
            .log(System.Logger.Level.ERROR, "A listener threw at this alarm: " + alarm, failure);
      } catch (RuntimeException logIsBroken) {
        // The other alarms must still be delivered.
      }
    }
  }

  private static long tickOf(Alarms alarms) {
    long shortest =
        Stream.concat(
                Stream.of(alarms.repeatInterval()),
                Stream.of(Alarm.Kind.values()).flatMap(kind -> alarms.threshold(kind).stream()))
            .mapToLong(NANOSECONDS::convert)
            .filter(nanos -> nanos > 0)
            .min()
            .orElseThrow();
    return Math.max(SHORTEST_TICK_NANOS, Math.min(LONGEST_TICK_NANOS, shortest / 4));
  }
}
