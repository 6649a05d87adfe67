package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.observe.Chore;
import dev.millrace.observe.CpuMeter;
import dev.millrace.observe.PeriodicCheck;
import dev.millrace.time.Pauses;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/** Shows a {@link SizeController} the real pool, and applies what it decides. */
final class AutoSizer implements PeriodicCheck {
  /** While tasks wait, a check costs a visit to each worker's counter. */
  static final long BUSY_TICK_NANOS = MILLISECONDS.toNanos(10);

  static final long IDLE_TICK_NANOS = MILLISECONDS.toNanos(50);

  /** For this long after a task was turned away, and until one ends, busy workers are too few. */
  private static final long DEMAND_MEMORY_NANOS = SECONDS.toNanos(1);

  private final Engine engine;
  private final TimeLimits timeLimits;
  private final Forecaster forecaster;
  private final LongSupplier failures;
  private final CpuMeter cpu = new CpuMeter();
  private final SizeController controller;

  /** A move calls the thread factory. */
  private final Chore chore;

  /** Only the ticker writes these. */
  private volatile String reason = "it starts at the number of cores";

  private long turnedAway;
  private long turnedAwayAt = System.nanoTime() - DEMAND_MEMORY_NANOS;
  private long completedAtTurnAway = -1;
  private long ended;
  private long failed;
  private long thrown;
  private long interrupted;

  AutoSizer(
      Engine engine,
      TimeLimits timeLimits,
      Forecaster forecaster,
      Pauses pauses,
      LongSupplier failures,
      Executor helper) {
    this.forecaster = forecaster;
    this.failures = failures;
    int cores = Runtime.getRuntime().availableProcessors();
    this.engine = engine;
    this.timeLimits = timeLimits;
    this.chore = new Chore(helper);
    this.controller =
        new SizeController(cores, () -> cpu.coresUsed(engine.threadsWithCpuTime()) / cores, pauses);
    engine.changeLimits(limits -> limits.withTarget(cores));
  }

  String reason() {
    return reason;
  }

  @Override
  public long check(long now) {
    if (chore.isBusy()) {
      return BUSY_TICK_NANOS;
    }
    ThreadLimits limits = engine.limits();
    if (limits.target() != limits.allowed()) {
      move(limits.allowed(), "it must stay between coreThreads and maxThreads");
      return BUSY_TICK_NANOS;
    }
    long completed = engine.workers().completed();
    boolean saturated = lacksThreads(now, limits.allowed(), completed);
    SizeController.Move move =
        controller.next(
            new SizeSample(
                now,
                ended(completed),
                failed(),
                engine.slots(),
                saturated ? hung() : 0,
                saturated,
                limits.allowed(),
                Math.max(1, limits.core()),
                limits.max()));
    if (move != null) {
      move(move.size(), move.reason());
    }
    return saturated ? BUSY_TICK_NANOS : IDLE_TICK_NANOS;
  }

  /** A task that was cancelled in the queue is counted as skipped just before it completes. */
  private long ended(long completed) {
    ended = Math.max(ended, completed - timeLimits.skipped.get());
    return ended;
  }

  /** A task that was interrupted has failed even if it does not throw, though most do. */
  private long failed() {
    long thrownNow = failures.getAsLong();
    long interruptedNow = timeLimits.interrupted.get();
    failed += Math.max(thrownNow - thrown, interruptedNow - interrupted);
    thrown = thrownNow;
    interrupted = interruptedNow;
    return failed;
  }

  private int hung() {
    WaitForecast forecast = forecaster.ofEnoughWorkers();
    return forecast.workersOlderThan(StallTimer.hungFrom(forecast.recentRun()));
  }

  /**
   * A bound in time may keep the queue empty. Then demand shows only in the tasks that it turns
   * away.
   */
  private boolean lacksThreads(long now, int allowed, long completed) {
    long count = timeLimits.refused.sum() + timeLimits.expired.get();
    if (count != turnedAway) {
      turnedAway = count;
      turnedAwayAt = now;
      completedAtTurnAway = completed;
    }
    int queued = engine.queue().runnable();
    long load = (long) queued + engine.workers().active();
    return (queued > 0 && load > allowed)
        || (load >= allowed && completed == completedAtTurnAway)
        || now - turnedAwayAt < (load >= allowed ? DEMAND_MEMORY_NANOS : IDLE_TICK_NANOS);
  }

  private void move(int size, String why) {
    reason = why;
    chore.startUnlessBusy(() -> engine.changeLimits(limits -> limits.withTarget(size)));
  }
}
