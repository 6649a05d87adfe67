package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.Log;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.AlarmListener;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.PoolStats;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks all of one pool's alarms. Only the {@link Ticker} uses it. */
final class AlarmChecker implements PeriodicCheck {
  private static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(1);
  private static final long LONGEST_TICK_NANOS = MILLISECONDS.toNanos(250);

  private final long tickNanos;
  private final Chore delivery;

  private final List<AlarmState> states;
  private final AlarmListener listener;
  private final Supplier<PoolStats> stats;

  /**
   * What one check has found. It does not refer to the pool, so a stuck listener cannot keep that.
   */
  record Delivery(List<Alarm> alarms, AlarmListener listener) implements Runnable {
    @Override
    public void run() {
      alarms.forEach(this::deliver);
    }

    private void deliver(Alarm alarm) {
      FlightEvents.record(() -> FlightEventTypes.alarm(alarm));
      try {
        listener.onAlarm(alarm);
      } catch (Throwable failure) {
        Log.write(System.Logger.Level.ERROR, "A listener threw at this alarm: " + alarm, failure);
      }
    }
  }

  AlarmChecker(Alarms alarms, List<AlarmCheck> checks, Supplier<PoolStats> stats, Executor helper) {
    this.delivery = new Chore(helper);
    long repeat = NANOSECONDS.convert(alarms.repeatInterval());
    this.states = checks.stream().map(check -> new AlarmState(check, repeat)).toList();
    this.listener = alarms.listener();
    this.stats = stats;
    this.tickNanos = tickOf(alarms);
  }

  /** A slow listener delays only later alarms. */
  @Override
  public long check(long now) {
    Delivery due = delivery.isBusy() ? null : collect(state -> state.check(now, stats));
    if (due != null) {
      delivery.startUnlessBusy(due);
    }
    return tickNanos;
  }

  @Override
  public @Nullable Runnable lastStep() {
    Delivery due = collect(state -> state.last(stats));
    Chore chore = delivery;
    return due == null ? null : () -> chore.runLast(due);
  }

  private @Nullable Delivery collect(Function<AlarmState, List<Alarm>> check) {
    List<Alarm> alarms = states.stream().map(check).flatMap(List::stream).toList();
    return alarms.isEmpty() ? null : new Delivery(alarms, listener);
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
