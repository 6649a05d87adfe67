package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.engine.worker.TimeLimiter;
import dev.millrace.observe.PeriodicCheck;
import dev.millrace.observe.PoolSteering;
import dev.millrace.observe.Ticker;
import dev.millrace.time.Pauses;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/**
 * Puts together what steers one pool. The engine needs the limiter, and the other parts need the
 * engine, so it is built in two steps.
 */
public final class Steering {
  static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(1);
  private static final long LONGEST_TICK_NANOS = MILLISECONDS.toNanos(100);

  /** A bound is checked so many times within its length. */
  private static final int TICKS_PER_BOUND = 16;

  private static final int PAUSE_CHECKS_PER_BOUND = 4;
  private static final long SHORTEST_PAUSE_CHECK_NANOS = MILLISECONDS.toNanos(5);
  private static final long LONGEST_PAUSE_CHECK_NANOS = MILLISECONDS.toNanos(250);

  private final TimeLimits limits;
  private final boolean autoSize;
  private final Ticker ticker;

  /** Takes the first step. */
  public Steering(SteeringConfig config, Ticker ticker) {
    this.limits = new TimeLimits(config, ticker);
    this.autoSize = config.autoSize();
    this.ticker = ticker;
  }

  /** Returns what the workers consult. */
  public TimeLimiter limiter() {
    return limits;
  }

  /**
   * Takes the second step, before the pool accepts a task.
   *
   * @param failures counts the tasks that have thrown
   */
  public PoolSteering attachTo(Engine engine, LongSupplier failures) {
    return attachTo(engine, failures, ticker.helpers());
  }

  /**
   * Does the same with other helpers.
   *
   * @param helper runs what may call a user's code
   */
  public PoolSteering attachTo(Engine engine, LongSupplier failures, Executor helper) {
    Pauses pauses = ticker.pauses();
    Forecaster forecaster = new Forecaster(engine, limits, pauses);
    Sweeps sweeps = new Sweeps(helper);
    ExpirySweep expiry = new ExpirySweep(engine, limits, sweeps);
    DeadlineSweep deadlines = new DeadlineSweep(engine, limits, ticker, sweeps);
    sweeps.add(deadlines);
    sweeps.add(expiry);
    WaitLimit waitLimit = new WaitLimit(engine, limits, forecaster, pauses, deadlines);
    limits.attach(waitLimit);
    engine.bound().add(waitLimit);
    ticker.add(now -> pauseCheckFor(limits.bounds().longestWait()));
    ticker.add(new OverrunCheck(engine.workers(), limits, pauses, helper));
    ticker.add(deadlines);
    ticker.add(expiry);
    AutoSizer sizer =
        autoSize
            ? new AutoSizer(
                engine, limits, forecaster, pauses, failures, ticker.helpers()::runOnNonDaemon)
            : null;
    if (sizer != null) {
      ticker.add(sizer);
    }
    return new Attached(engine, limits, forecaster, waitLimit, Optional.ofNullable(sizer));
  }

  /** Returns the time between two checks of a bound. */
  static long tickFor(long bound) {
    return Math.max(SHORTEST_TICK_NANOS, Math.min(LONGEST_TICK_NANOS, bound / TICKS_PER_BOUND));
  }

  /** A bound on the predicted wait needs no check, but the ticker must wake to notice pauses. */
  static long pauseCheckFor(long bound) {
    return bound == TimeBounds.OFF
        ? PeriodicCheck.IDLE
        : Math.max(
            SHORTEST_PAUSE_CHECK_NANOS,
            Math.min(LONGEST_PAUSE_CHECK_NANOS, bound / PAUSE_CHECKS_PER_BOUND));
  }

  private record Attached(
      Engine engine,
      TimeLimits limits,
      Forecaster forecaster,
      WaitLimit waitLimit,
      Optional<AutoSizer> sizer)
      implements PoolSteering {
    @Override
    public Figures figures() {
      WaitForecast forecast = forecaster.ofEveryWorker();
      long wait =
          engine.admission().expectsToStartThread()
              ? 0
              : forecast.waitBehind(engine.queue().runnable());
      return new Figures(
          Optional.of(Duration.ofNanos(wait)),
          waitLimit.isShedding(forecast),
          limits.expired.get(),
          limits.late.sum(),
          limits.interrupted.get(),
          sizer.isPresent() ? OptionalInt.of(engine.limits().allowed()) : OptionalInt.empty(),
          sizer.map(AutoSizer::reason));
    }

    @Override
    public boolean needsTicker() {
      return sizer.isPresent() || limits.bounds().isAnyOn();
    }
  }
}
