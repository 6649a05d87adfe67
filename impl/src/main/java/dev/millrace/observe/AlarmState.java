package dev.millrace.observe;

import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.PoolStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Decides when one kind of alarm is raised, repeated and cleared. Only the {@link Ticker} uses it.
 */
final class AlarmState {
  private enum State {
    NEVER_RAISED,
    CLEARED,
    /** Raised for a condition that still held. It clears as soon as the condition ends. */
    RAISED_FOR_CONDITION,
    /** Raised for events. It clears after a whole interval without one. */
    RAISED_FOR_EVENTS
  }

  private final AlarmCheck check;
  private final long repeatNanos;
  private State state = State.NEVER_RAISED;
  private long raisedAt;
  private long eventsReported;

  private record AlarmEvent(
      Alarm.Kind kind,
      boolean cleared,
      String message,
      PoolStats stats,
      List<StackTraceElement> stack,
      Optional<Throwable> failure,
      Optional<Diagnosis> diagnosis)
      implements Alarm {
    @Override
    public String toString() {
      return "Pool \"" + stats.name() + "\", " + kind + ": " + message + " [" + stats + "]";
    }
  }

  AlarmState(AlarmCheck check, long repeatNanos) {
    this.check = check;
    this.repeatNanos = repeatNanos;
  }

  /** Returns the alarms to deliver now, if any. */
  List<Alarm> check(long now, Supplier<PoolStats> stats) {
    Supplier<Finding> condition = check.condition().at(now);
    long events = check.events().getAsLong();
    if (condition == null && state == State.RAISED_FOR_CONDITION) {
      eventsReported = events; // These events are the tasks that the alarm was raised for.
      Optional<PoolStats> unused = check.takeStats().get();
      return clear(stats);
    }
    if (state != State.NEVER_RAISED && now - raisedAt < repeatNanos) {
      return List.of();
    }
    if (condition == null && events == eventsReported) {
      return clear(stats);
    }
    state = condition == null ? State.RAISED_FOR_EVENTS : State.RAISED_FOR_CONDITION;
    raisedAt = now;
    return List.of(
        raise(
            condition == null ? check.past().apply(events - eventsReported) : condition.get(),
            events,
            stats));
  }

  /**
   * Returns the alarms to deliver as the pool terminates: any unreported events, and then the
   * clearing.
   */
  List<Alarm> last(Supplier<PoolStats> stats) {
    List<Alarm> alarms = new ArrayList<>();
    long events = check.events().getAsLong();
    if (events > eventsReported && state != State.RAISED_FOR_CONDITION) {
      state = State.RAISED_FOR_EVENTS;
      alarms.add(raise(check.past().apply(events - eventsReported), events, stats));
    }
    alarms.addAll(clear(stats));
    return alarms;
  }

  private Alarm raise(Finding finding, long events, Supplier<PoolStats> stats) {
    eventsReported = events;
    Optional<PoolStats> atFirstEvent = check.takeStats().get();
    PoolStats shown =
        finding.diagnosis().map(Diagnosis::stats).or(() -> atFirstEvent).orElseGet(stats);
    return new AlarmEvent(
        check.kind(),
        false,
        finding.message(),
        shown,
        finding.stack(),
        finding.failure(),
        finding.diagnosis());
  }

  private List<Alarm> clear(Supplier<PoolStats> stats) {
    if (state != State.RAISED_FOR_CONDITION && state != State.RAISED_FOR_EVENTS) {
      return List.of();
    }
    state = State.CLEARED;
    return List.of(
        new AlarmEvent(
            check.kind(),
            true,
            "cleared",
            stats.get(),
            List.of(),
            Optional.empty(),
            Optional.empty()));
  }
}
