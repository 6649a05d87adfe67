package dev.millrace.observe;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.counting;

import dev.millrace.engine.Engine;
import dev.millrace.engine.worker.WorkerRegistry;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.PoolStats;
import dev.millrace.time.Pauses;
import dev.millrace.time.TimeFormat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds the check for each kind of alarm. */
final class AlarmChecks {
  private final Alarms alarms;
  private final TaskRecorder recorder;
  private final Pauses pauses;
  private final Engine engine;
  private final Supplier<PoolStats> stats;
  private final StallDiagnoser diagnoser;

  private AlarmChecks(
      Alarms alarms,
      TaskRecorder recorder,
      Engine engine,
      Supplier<PoolStats> stats,
      StallDiagnoser diagnoser) {
    this.alarms = alarms;
    this.recorder = recorder;
    this.pauses = recorder.pauses();
    this.engine = engine;
    this.stats = stats;
    this.diagnoser = diagnoser;
  }

  static List<AlarmCheck> of(
      Alarms alarms,
      TaskRecorder recorder,
      Engine engine,
      Supplier<PoolStats> stats,
      StallDiagnoser diagnoser) {
    AlarmChecks checks = new AlarmChecks(alarms, recorder, engine, stats, diagnoser);
    return Stream.of(Alarm.Kind.values())
        .flatMap(
            kind ->
                alarms
                    .threshold(kind)
                    .map(time -> checks.of(kind, NANOSECONDS.convert(time)))
                    .stream())
        .toList();
  }

  private AlarmCheck of(Alarm.Kind kind, long nanos) {
    Optional<TaskTiming> timing = Optional.ofNullable(recorder.timing());
    String tooLong = " longer than " + TimeFormat.of(nanos);
    return switch (kind) {
      case QUEUE_FILLING -> AlarmCheck.ofState(kind, stall(queueFilling(nanos)));
      case ALL_BUSY -> AlarmCheck.ofState(kind, stall(allBusy(nanos)));
      case REJECTIONS ->
          counting(
              kind, now -> null, recorder.rejections(), count -> "it rejected " + tasks(count));
      case FAILURES ->
          AlarmCheck.ofEvents(
              kind,
              recorder.failureCounter()::count,
              count ->
                  new Finding(
                      tasks(count) + " failed",
                      List.of(),
                      recorder.failureCounter().takeLatest(),
                      Optional.empty()));
      case LONG_WAIT ->
          counting(
              kind,
              stall(longWait(nanos)),
              timing.map(times -> times.longWaits).orElseGet(EventCounter::new),
              count -> tasks(count) + " waited" + tooLong);
      case LONG_RUN ->
          counting(
              kind,
              stall(longRun(nanos)),
              timing.map(times -> times.longRuns).orElseGet(EventCounter::new),
              count -> tasks(count) + " ran" + tooLong);
    };
  }

  private AlarmCheck counting(
      Alarm.Kind kind,
      AlarmCheck.Condition condition,
      EventCounter events,
      LongFunction<String> past) {
    events.captureFrom(stats);
    return new AlarmCheck(
        kind,
        condition,
        events::settledCount,
        count -> Finding.of(past.apply(count)),
        events::takeStats);
  }

  /** Has the diagnoser watch the pool, so that it is ready when the condition comes to hold. */
  private AlarmCheck.Condition stall(AlarmCheck.Condition condition) {
    return now -> {
      diagnoser.watch(now);
      return condition.at(now);
    };
  }

  private AlarmCheck.Condition queueFilling(long nanos) {
    ConditionTimer filling = new ConditionTimer();
    return now -> {
      Optional<String> mark =
          alarms.queueMarkPassed(
              engine.queue().size(), engine.bound().capacity(), engine.queue().holdsTimers());
      long lasted = filling.lasted(mark.isPresent(), now);
      return lasted < nanos
          ? null
          : () ->
              Finding.of(
                  "its queue has been above "
                      + mark.orElseThrow()
                      + " for "
                      + TimeFormat.of(lasted),
                  diagnoser.diagnose());
    };
  }

  private AlarmCheck.Condition allBusy(long nanos) {
    ConditionTimer busy = new ConditionTimer();
    ConditionTimer still = new ConditionTimer();
    AtomicLong completed = new AtomicLong();
    return now -> {
      List<WorkerRegistry.Run> runs = engine.workers().runs();
      boolean tasksWait =
          engine.queue().heads().stream()
              .anyMatch(entry -> !(entry instanceof Delayed) || TaskTiming.waitOf(entry, now) >= 0);
      boolean noneFree = !runs.isEmpty() && runs.size() >= engine.workers().size();
      long lasted =
          busy.lasted(noneFree && (tasksWait || !engine.admission().wouldStartThread()), now);
      long done = engine.workers().completed();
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
                  "every worker has been busy for " + TimeFormat.of(lasted) + hint,
                  diagnoser.diagnose());
    };
  }

  private AlarmCheck.Condition longWait(long nanos) {
    return now -> {
      long longest =
          engine.queue().heads().stream()
              .mapToLong(entry -> TaskTiming.waitOf(entry, now))
              .max()
              .orElse(0);
      return pauses.without(longest, now) <= nanos
          ? null
          : () ->
              Finding.of(
                  "a task has been waiting for " + TimeFormat.of(longest), diagnoser.diagnose());
    };
  }

  /**
   * A run that is seen by two checks has lasted at least from one to the other. Finding it this way
   * costs tasks nothing.
   */
  private AlarmCheck.Condition longRun(long nanos) {
    Map<WorkerRegistry.Run, Long> firstSeen = new LinkedHashMap<>();
    return now -> {
      List<WorkerRegistry.Run> runs = engine.workers().runs();
      firstSeen.keySet().retainAll(new HashSet<>(runs));
      runs.forEach(run -> firstSeen.putIfAbsent(run, now));
      List<WorkerRegistry.Run> stuck =
          firstSeen.entrySet().stream()
              .filter(each -> pauses.without(now - each.getValue(), now) > nanos)
              .map(Map.Entry::getKey)
              .toList();
      if (stuck.isEmpty()) {
        return null;
      }
      Thread thread = stuck.get(0).thread();
      String message =
          ("a task has been running for "
                  + TimeFormat.of(now - requireNonNull(firstSeen.get(stuck.get(0)))))
              + (" on thread \"" + thread.getName() + "\"")
              + (stuck.size() > 1 ? ", and " + (stuck.size() - 1) + " more are too slow" : "");
      return () -> Finding.of(message, diagnoser.diagnose(), List.of(thread.getStackTrace()));
    };
  }

  private static String tasks(long count) {
    return count + (count == 1 ? " task" : " tasks");
  }

  /** Measures how long a condition has held at every check. */
  private final class ConditionTimer {
    private static final long LONGEST_GAP_NANOS = SECONDS.toNanos(1);

    private boolean holding;
    private long since;
    private long lastCheck;

    /** Returns -1 if it does not hold. */
    long lasted(boolean holds, long now) {
      if (holds && !holding) {
        since = now;
      } else if (now - lastCheck > LONGEST_GAP_NANOS) {
        since += now - lastCheck; // A slow listener delayed this check, so the gap does not count.
      } else {
        since += now - lastCheck - pauses.without(now - lastCheck, now);
      }
      lastCheck = now;
      holding = holds;
      return holds ? now - since : -1;
    }
  }
}
