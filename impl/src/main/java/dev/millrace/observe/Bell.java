package dev.millrace.observe;

import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.PoolStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Decides when one kind of alarm is raised, repeated and cleared. Only the watcher's thread uses
 * it.
 */
final class Bell {
  private enum State {
    NEVER_RAISED,
    QUIET,
    /** Raised for trouble that was going on. It clears as soon as that ends. */
    RINGING,
    /** Raised for events. It clears after a whole interval without one. */
    RUNG
  }

  private final Probe probe;
  private final long repeatNanos;
  private State state = State.NEVER_RAISED;
  private long raisedAt;
  private long eventsReported;

  private record News(
      Alarm.Kind kind,
      boolean cleared,
      String message,
      PoolStats stats,
      List<StackTraceElement> stack,
      Optional<Throwable> failure)
      implements Alarm {
    @Override
    public String toString() {
      return "Pool \"" + stats.name() + "\", " + kind + ": " + message + " [" + stats + "]";
    }
  }

  Bell(Probe probe, long repeatNanos) {
    this.probe = probe;
    this.repeatNanos = repeatNanos;
  }

  /** Returns what there is to say now, if anything. */
  List<Alarm> look(long now, Supplier<PoolStats> stats) {
    Supplier<Finding> present = probe.present().at(now);
    long events = probe.events().getAsLong();
    if (present == null && state == State.RINGING) {
      eventsReported = events; // They are the tasks that it was raised for.
      return clear(stats);
    }
    if (state != State.NEVER_RAISED && now - raisedAt < repeatNanos) {
      return List.of();
    }
    if (present == null && events == eventsReported) {
      return clear(stats);
    }
    state = present == null ? State.RUNG : State.RINGING;
    raisedAt = now;
    return List.of(
        raise(
            present == null ? probe.past().apply(events - eventsReported) : present.get(),
            events,
            stats));
  }

  /** Returns the events that are still untold, and then the all-clear, as the pool terminates. */
  List<Alarm> last(Supplier<PoolStats> stats) {
    List<Alarm> news = new ArrayList<>();
    long events = probe.events().getAsLong();
    if (events > eventsReported && state != State.RINGING) {
      state = State.RUNG;
      news.add(raise(probe.past().apply(events - eventsReported), events, stats));
    }
    news.addAll(clear(stats));
    return news;
  }

  private Alarm raise(Finding finding, long events, Supplier<PoolStats> stats) {
    eventsReported = events;
    return new News(
        probe.kind(), false, finding.message(), stats.get(), finding.stack(), finding.failure());
  }

  private List<Alarm> clear(Supplier<PoolStats> stats) {
    if (state != State.RINGING && state != State.RUNG) {
      return List.of();
    }
    state = State.QUIET;
    return List.of(
        new News(probe.kind(), true, "cleared", stats.get(), List.of(), Optional.empty()));
  }
}
