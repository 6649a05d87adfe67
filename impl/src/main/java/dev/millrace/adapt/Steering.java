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
import java.util.function.Function;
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

  /**
   * Takes the second step, before the pool accepts a task.
   *
   * @param helpers makes a helper whose thread's name has the given suffix
   */
  public PoolSteering attachTo(Engine engine, Function<String, HelperThread> helpers) {
    return new Attached(
        engine,
        limits,
        new ExpirySweep(engine, limits, helpers.apply("-expiry")),
        Optional.ofNullable(
            autoSize ? new AutoSizer(engine, limits, helpers.apply("-sizing")) : null));
  }

  /** Returns the time between two checks of a bound. */
  static long tickFor(long bound) {
    return Math.max(SHORTEST_TICK_NANOS, Math.min(LONGEST_TICK_NANOS, bound / TICKS_PER_BOUND));
  }

  private record Attached(
      Engine engine, TimeLimits limits, ExpirySweep sweep, Optional<AutoSizer> sizer)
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
      return Stream.<PeriodicCheck>concat(
              Stream.of(new OverrunCheck(engine.workers(), limits), sweep), sizer.stream())
          .toList();
    }
  }
}
