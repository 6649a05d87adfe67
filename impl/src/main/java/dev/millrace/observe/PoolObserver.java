package dev.millrace.observe;

import dev.millrace.engine.Engine;
import dev.millrace.engine.WorkerRegistry;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.PoolState;
import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.PoolLimits;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Shows a pool to the outside: as statistics, as text, through alarms and through JMX. */
public final class PoolObserver {
  /** Empty for a pool that came from a constructor. */
  private final String name;

  private final Engine engine;
  private final TaskRecorder recorder;
  private final Supplier<PoolLimits> limits;

  /** Makes an observer with no alarm thread and no MXBean yet. */
  public PoolObserver(
      String name, Engine engine, TaskRecorder recorder, Supplier<PoolLimits> limits) {
    this.name = name;
    this.engine = engine;
    this.recorder = recorder;
    this.limits = limits;
  }

  /** Returns the pool's name. */
  public String name() {
    return name;
  }

  /**
   * Registers the MXBean and starts the alarm thread, if they are asked for. Both last until the
   * pool terminates. If this throws, it leaves neither behind.
   */
  public void start(Monitoring monitoring, Consumer<UnaryOperator<PoolLimits>> resize) {
    TerminationListeners termination = recorder.terminationListeners();
    try {
      if (monitoring.jmx()) {
        PoolBean bean = PoolBean.register(name, this::stats, resize);
        termination.add(bean::unregister);
      }
      Alarms alarms = monitoring.alarms();
      if (alarms != null) {
        AlarmThread thread =
            AlarmThread.start(name, alarms, AlarmChecks.of(alarms, recorder, engine), this::stats);
        termination.add(thread::stop);
      }
    } catch (Throwable failure) {
      termination.runAll();
      throw failure;
    }
  }

  /**
   * Takes a snapshot. It reads the completed tasks before the submitted ones, so that they never
   * appear to be more.
   */
  public PoolStats stats() {
    recorder.terminationListeners().answerLookup();
    PoolLimits now = limits.get();
    WorkerRegistry workers = engine.workers();
    PoolState state = state();
    long completed = workers.completed();
    Optional<TaskTiming> timing = Optional.ofNullable(recorder.timing());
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
        recorder.failureCounter().count(),
        recorder.rejections(),
        timing.map(TaskTiming::waits),
        timing.map(TaskTiming::runs));
  }

  /** Describes a pool in the JDK's format, which people search their logs for. */
  public String describe(Object pool, Supplier<PoolLimits> shownLimits) {
    String phase =
        switch (state()) {
          case RUNNING -> "Running";
          case SHUTTING_DOWN -> "Shutting down";
          case TERMINATED -> "Terminated";
        };
    WorkerRegistry workers = engine.workers();
    return (name.isEmpty()
            ? pool.getClass().getName() + "@" + Integer.toHexString(pool.hashCode())
            : "pool \"" + name + "\" ")
        + ("[" + phase)
        + (", pool size = " + workers.size())
        + (", active threads = " + workers.active())
        + (", queued tasks = " + engine.queued())
        + (", completed tasks = " + workers.completed())
        + (name.isEmpty() ? "]" : "; " + shownLimits.get() + "]");
  }

  private PoolState state() {
    return switch (engine.phase()) {
      case RUNNING -> PoolState.RUNNING;
      case SHUTDOWN, STOP, TIDYING -> PoolState.SHUTTING_DOWN;
      case TERMINATED -> PoolState.TERMINATED;
    };
  }
}
