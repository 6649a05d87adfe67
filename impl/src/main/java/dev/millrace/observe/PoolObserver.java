package dev.millrace.observe;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.engine.Engine;
import dev.millrace.engine.WorkerRegistry;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.PoolState;
import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.PoolLimits;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps what the engine does not count, and owns a pool's timing, watcher and MXBean. */
public final class PoolObserver {
  private final String name;
  private final Monitoring monitoring;
  private final Engine engine;
  private final Supplier<PoolLimits> limits;
  private final @Nullable TaskTiming timing;
  private final FailureCounter failures;
  private final LongAdder rejected = new LongAdder();
  private final TerminationListeners termination = new TerminationListeners();

  // Set once, before the pool is handed out.
  private volatile @Nullable AlarmThread alarmThread;
  private volatile @Nullable PoolBean bean;

  /** Makes an observer that has not {@linkplain #start started}. */
  public PoolObserver(
      @Nullable String name, Monitoring monitoring, Engine engine, Supplier<PoolLimits> limits) {
    this.name = requireNonNullElse(name, "");
    this.monitoring = monitoring;
    this.engine = engine;
    this.limits = limits;
    this.failures = new FailureCounter(monitoring.nanosFor(Alarm.Kind.FAILURES) != Long.MAX_VALUE);
    this.timing = monitoring.isTimed() ? new TaskTiming(monitoring) : null;
  }

  /** Starts the watcher and registers the MXBean, where those are asked for; or else neither. */
  public void start(Consumer<PoolLimits> resize) {
    try {
      if (monitoring.jmx()) {
        bean =
            PoolBean.register(
                name, this::stats, change -> resize.accept(change.apply(limits.get())));
      }
      Alarms alarms = monitoring.alarms();
      if (alarms != null) {
        alarmThread =
            AlarmThread.start(
                name, alarms, AlarmChecks.of(alarms, this, engine, timing), this::stats);
      }
    } catch (Throwable failure) {
      stop();
      throw failure;
    }
  }

  /** Undoes that, as the pool terminates. */
  public void stop() {
    AlarmThread running = alarmThread;
    if (running != null) {
      running.stop();
    }
    PoolBean registered = bean;
    if (registered != null) {
      registered.unregister();
    }
    termination.runAll();
  }

  /** Runs a queue's entry, on a worker. */
  public void run(Runnable entry) {
    if (timing == null) {
      entry.run();
    } else {
      timing.run(entry);
    }
  }

  /** Returns what to tell of a task that has thrown. */
  public FailureCounter failures() {
    return failures;
  }

  /** Counts a task that was refused. */
  public void rejected() {
    rejected.increment();
  }

  /**
   * Takes a snapshot. Later stages of a task's life are read first, so that none exceeds the one
   * before.
   */
  public PoolStats stats() {
    termination.answerLookup();
    PoolLimits now = limits.get();
    WorkerRegistry workers = engine.workers();
    PoolState state =
        switch (engine.phase()) {
          case RUNNING -> PoolState.RUNNING;
          case SHUTDOWN, STOP, TIDYING -> PoolState.SHUTTING_DOWN;
          case TERMINATED -> PoolState.TERMINATED;
        };
    long completed = workers.completed();
    return new StatsSnapshot(
        name,
        state,
        now.coreThreads(),
        now.maxThreads(),
        now.queueCapacity(),
        now.keepAlive(),
        workers.size(),
        workers.active(),
        workers.largestSize(),
        engine.queued(),
        Math.max(completed, engine.accepted()),
        completed,
        failures.count(),
        rejected.sum(),
        Optional.ofNullable(timing).map(TaskTiming::waits),
        Optional.ofNullable(timing).map(TaskTiming::runs));
  }

  long rejections() {
    return rejected.sum();
  }
}
