package dev.millrace.observe;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Roster;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Alarms;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each kind of alarm looks at. */
final class Probes {
  private final Alarms alarms;
  private final Observer observer;
  private final Engine engine;

  private Probes(Alarms alarms, Observer observer, Engine engine) {
    this.alarms = alarms;
    this.observer = observer;
    this.engine = engine;
  }

  static List<Probe> of(Alarms alarms, Observer observer, Engine engine, @Nullable Timing timing) {
    Probes probes = new Probes(alarms, observer, engine);
    return Stream.of(Alarm.Kind.values())
        .flatMap(
            kind ->
                alarms
                    .threshold(kind)
                    .map(time -> probes.of(kind, NANOSECONDS.convert(time), timing))
                    .stream())
        .toList();
  }

  private Probe of(Alarm.Kind kind, long nanos, @Nullable Timing timing) {
    String tooLong = " longer than " + Times.of(nanos);
    return switch (kind) {
      case QUEUE_FILLING -> Probe.ofState(kind, queueFilling(nanos));
      case ALL_BUSY -> Probe.ofState(kind, allBusy(nanos));
      case REJECTIONS ->
          Probe.ofEvents(
              kind, observer::rejections, count -> Finding.of("it rejected " + tasks(count)));
      case FAILURES ->
          Probe.ofEvents(
              kind,
              observer.failures()::count,
              count ->
                  new Finding(
                      tasks(count) + " failed", List.of(), observer.failures().takeLatest()));
      case LONG_WAIT ->
          new Probe(
              kind,
              longWait(nanos),
              () -> timing == null ? 0 : timing.longWaits.get(),
              count -> Finding.of(tasks(count) + " waited" + tooLong));
      case LONG_RUN ->
          new Probe(
              kind,
              longRun(nanos),
              () -> timing == null ? 0 : timing.longRuns.get(),
              count -> Finding.of(tasks(count) + " ran" + tooLong));
    };
  }

  private Probe.Present queueFilling(long nanos) {
    Spell spell = new Spell();
    return now -> {
      // Under direct hand-off, whatever is queued is on its way to an idle worker.
      long lasted =
          spell.lasted(
              engine.capacity() > 0 && engine.queued() > alarms.queueShare() * engine.capacity(),
              now);
      return lasted < nanos
          ? null
          : () ->
              Finding.of(
                  "its queue has been above "
                      + Math.round(100 * alarms.queueShare())
                      + "% for "
                      + Times.of(lasted));
    };
  }

  private Probe.Present allBusy(long nanos) {
    Spell busy = new Spell();
    Spell still = new Spell();
    AtomicLong completed = new AtomicLong();
    return now -> {
      List<Roster.Run> runs = engine.roster().runs();
      boolean tasksWait =
          engine.heads().stream()
              .anyMatch(entry -> !(entry instanceof Delayed) || Timing.waitOf(entry, now) >= 0);
      boolean noneFree = !runs.isEmpty() && runs.size() >= engine.roster().size();
      long lasted = busy.lasted(noneFree && (tasksWait || !engine.wouldStartThread()), now);
      long done = engine.roster().completed();
      boolean stuck =
          still.lasted(completed.getAndSet(done) == done, now) >= nanos / 2 && tasksWait;
      String hint =
          stuck
              ? ", and no task is ending: they may be waiting for tasks that are queued behind them"
              : "";
      return lasted < nanos
          ? null
          : () ->
              Finding.of(
                  "every worker has been busy for " + Times.of(lasted) + hint,
                  runs.get(0).thread());
    };
  }

  private Probe.Present longWait(long nanos) {
    return now -> {
      long longest =
          engine.heads().stream().mapToLong(entry -> Timing.waitOf(entry, now)).max().orElse(0);
      return longest <= nanos
          ? null
          : () -> Finding.of("a task has been waiting for " + Times.of(longest));
    };
  }

  /**
   * A run that is seen at two looks has lasted at least from one to the other. It costs tasks
   * nothing.
   */
  private Probe.Present longRun(long nanos) {
    Map<Roster.Run, Long> firstSeen = new LinkedHashMap<>();
    return now -> {
      List<Roster.Run> runs = engine.roster().runs();
      firstSeen.keySet().retainAll(new HashSet<>(runs));
      runs.forEach(run -> firstSeen.putIfAbsent(run, now));
      List<Roster.Run> stuck =
          firstSeen.entrySet().stream()
              .filter(each -> now - each.getValue() > nanos)
              .map(Map.Entry::getKey)
              .toList();
      if (stuck.isEmpty()) {
        return null;
      }
      Thread thread = stuck.get(0).thread();
      String message =
          ("a task has been running for "
                  + Times.of(now - requireNonNull(firstSeen.get(stuck.get(0)))))
              + (" on thread \"" + thread.getName() + "\"")
              + (stuck.size() > 1 ? ", and " + (stuck.size() - 1) + " more are too slow" : "");
      return () -> Finding.of(message, thread);
    };
  }

  private static String tasks(long count) {
    return count + (count == 1 ? " task" : " tasks");
  }

  /** How long something has held, at every look. */
  private static final class Spell {
    private static final long LONGEST_GAP_NANOS = SECONDS.toNanos(1);

    private boolean holding;
    private long since;
    private long lastLook;

    /** Returns -1 if it does not hold. */
    long lasted(boolean holds, long now) {
      if (holds && !holding) {
        since = now;
      } else if (now - lastLook > LONGEST_GAP_NANOS) {
        since += now - lastLook; // Nothing is known of the time that a slow listener took.
      }
      lastLook = now;
      holding = holds;
      return holds ? now - since : -1;
    }
  }
}
