package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.QueueConfig;
import dev.millrace.engine.TimeLimiter;
import dev.millrace.observe.HelperThread;
import dev.millrace.observe.PeriodicCheck;
import dev.millrace.observe.PoolSteering;
import dev.millrace.task.FutureLinks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Puts together what steers one pool. The engine needs the limiter and the admission policy, and
 * the checks need the engine, so it is built in two steps.
 */
public final class Steering {
  private static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(1);
  private static final long LONGEST_TICK_NANOS = MILLISECONDS.toNanos(100);

  /** A bound is checked so many times within its length. */
  private static final int TICKS_PER_BOUND = 16;

  private final TimeLimits limits;
  private final boolean autoSize;

  /**
   * Takes the first step. A subclass that overrides {@code execute} may hide futures in wrappers.
   */
  public Steering(SteeringConfig config, FutureLinks links, boolean overridesExecute) {
    this.limits = new TimeLimits(config.bounds(), links, /* mayHideFutures= */ overridesExecute);
    this.autoSize = config.autoSize();
  }

  /** Returns what the workers consult. */
  public TimeLimiter limiter() {
    return limits;
  }

  /** Returns the queue with the bound on predicted waits in front of it. */
  public QueueConfig guard(QueueConfig queue) {
    return queue.withAdmissionPolicy(new WaitLimitPolicy(queue, limits));
  }

  /** Makes the helpers of one pool. */
  @FunctionalInterface
  public interface Helpers {
    /** Returns a helper whose threads' names have the given suffix. */
    HelperThread create(String suffix, boolean daemon);
  }

  /** Takes the second step, before the pool accepts a task. */
  public PoolSteering attachTo(Engine engine, Helpers helpers) {
    // A worker from a user's factory may inherit the daemon status of the thread that asks for it.
    HelperThread sizing = helpers.create("-sizing", /* daemon= */ false);
    return new Attached(
        engine,
        limits,
        new OverrunCheck(
            engine.workers(), limits, helpers.create("-interrupt", /* daemon= */ true)),
        new ExpirySweep(engine, limits, helpers.create("-expiry", /* daemon= */ true)),
        Optional.ofNullable(autoSize ? new AutoSizer(engine, limits, sizing) : null));
  }

  /** Returns the time between two checks of a bound. */
  static long tickFor(long bound) {
    return Math.max(SHORTEST_TICK_NANOS, Math.min(LONGEST_TICK_NANOS, bound / TICKS_PER_BOUND));
  }

  private record Attached(
      Engine engine,
      TimeLimits limits,
      OverrunCheck overruns,
      ExpirySweep sweep,
      Optional<AutoSizer> sizer)
      implements PoolSteering {
    @Override
    public Figures figures() {
      WaitForecast forecast =
          WaitForecast.of(engine.workers(), engine.slots(), limits.averageRun());
      long wait = engine.expectsToStartThread() ? 0 : forecast.waitBehind(engine.queued());
      return new Figures(
          Optional.of(Duration.ofNanos(wait)),
          limits.expired.get(),
          limits.interrupted.get(),
          sizer.isPresent() ? OptionalInt.of(engine.limits().allowed()) : OptionalInt.empty(),
          sizer.map(AutoSizer::reason));
    }

    @Override
    public List<PeriodicCheck> checks() {
      return Stream.<PeriodicCheck>concat(Stream.of(overruns, sweep), sizer.stream()).toList();
    }
  }
}
