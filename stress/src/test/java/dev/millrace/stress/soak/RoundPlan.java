package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.TestQueues;
import dev.millrace.concurrent.Parking;
import dev.millrace.policy.Decorators;
import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.Queueing;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * What a seed decides about one round. The schedule is up to the machine.
 *
 * @param segmentLength 0 for a foreign queue
 * @param shutdownAt how many tasks of the last burst come before the shutdown
 */
record RoundPlan(
    long seed,
    int core,
    int max,
    int capacity,
    int segmentLength,
    long keepAliveNanos,
    int submitters,
    int bursts,
    int burstSize,
    boolean interfering,
    boolean faultyTasks,
    boolean faultyFactory,
    int shutdownAt,
    Shutdown shutdown,
    PoolKind kind,
    boolean decorated,
    Overflow overflow,
    Queueing queueing,
    boolean boundsTime,
    boolean sizesItself,
    Route.Mix mix,
    Duration slack,
    Options options) {
  /** Where a pool comes from. All but the first come from a builder. */
  enum PoolKind {
    CONSTRUCTOR,
    QUEUE_FIRST,
    THREADS_FIRST,
    HAND_OFF
  }

  enum Shutdown {
    ORDERLY,
    NOW,
    GRACEFUL
  }

  /** What becomes of a task that the pool refuses. */
  enum Overflow {
    /** A user's handler takes it back. */
    HAND_BACK,
    /** The same, after a short wait for room. */
    WAIT,
    DISCARD,
    DISCARD_OLDEST,
    DISCARD_LEAST_URGENT;

    boolean discards() {
      return this != HAND_BACK && this != WAIT;
    }
  }

  static final int MOST_THREADS = 32;

  static RoundPlan of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int core = pick(random, 0, 1, 2, 3, 8, 16);
    int burstSize = pick(random, 20, 2_000, 20_000, 40_000);
    return new RoundPlan(
            seed,
            core,
            Math.max(1, core + pick(random, 0, 1, 4, 16)),
            pick(random, 1, 3, 64, 4_096, Integer.MAX_VALUE, Integer.MAX_VALUE),
            pick(random, 0, 2, 8, 256),
            // Half never expire: a time-out would make up for a lost wake-up.
            random.nextBoolean() ? HOURS.toNanos(1) : pick(random, 1, 50_000, 2_000_000),
            pick(random, 1, 2, 4, 12),
            pick(random, 1, 2, 3),
            burstSize,
            random.nextInt(3) > 0,
            random.nextInt(3) > 0,
            random.nextInt(3) == 0,
            random.nextInt(burstSize),
            pickOne(random, Shutdown.values()),
            random.nextInt(3) == 0
                ? PoolKind.CONSTRUCTOR
                : PoolKind.values()[random.nextInt(1, PoolKind.values().length)],
            random.nextBoolean(),
            random.nextBoolean()
                ? pickOne(random, Overflow.HAND_BACK, Overflow.HAND_BACK, Overflow.WAIT)
                : pickOne(random, Overflow.values()),
            pickOne(random, Queueing.values()),
            random.nextBoolean(),
            random.nextInt(4) == 0,
            pickOne(random, Route.Mix.values()),
            drawSlack(random),
            Options.NONE)
        .withOptions(random);
  }

  private RoundPlan withOptions(SplittableRandom random) {
    if (kind == PoolKind.CONSTRUCTOR || random.nextInt(4) == 0) {
      return this;
    }
    Options drawn = Options.draw(random, kind != PoolKind.HAND_OFF, expires(), burstSize <= 2_000);
    return new RoundPlan(
        seed,
        core,
        max,
        capacity,
        segmentLength,
        keepAliveNanos,
        submitters,
        bursts,
        burstSize,
        interfering,
        faultyTasks,
        faultyFactory,
        shutdownAt,
        shutdown,
        kind,
        decorated,
        overflow,
        queueing,
        boundsTime,
        sizesItself,
        mix,
        slack,
        drawn);
  }

  static Duration drawSlack(SplittableRandom random) {
    return Duration.ofNanos(pick(random, 0, 200_000, 2_000_000));
  }

  BlockingQueue<Runnable> newQueue() {
    return segmentLength == 0
        ? new LinkedBlockingQueue<>(capacity)
        : TestQueues.tiny(capacity, segmentLength);
  }

  PoolBuilder builder() {
    PoolBuilder builder =
        TestQueues.tiny(
                MillraceExecutor.builder("soaked"), Math.max(1, segmentLength), Parking.SYSTEM)
            .threads(core, max)
            .queueCapacity(kind == PoolKind.HAND_OFF ? 0 : capacity)
            .queueing(queueing)
            .keepAlive(Duration.ofNanos(keepAliveNanos))
            .growth(kind == PoolKind.THREADS_FIRST ? Growth.THREADS_FIRST : Growth.QUEUE_FIRST);
    if (hasTimeBounds()) {
      builder.interruptAfter(Duration.ofHours(1)); // Each burst sets its own.
    }
    if (sizesItself && kind != PoolKind.HAND_OFF && max > Math.max(1, core)) {
      builder.autoSize();
    } else if (kind == PoolKind.QUEUE_FIRST && !boundsTime && options.allowSlack()) {
      builder.slack(slack);
    }
    options.applyTo(builder);
    return decorated ? builder.decorator(Decorators.carrying(SoakTask.SUBMITTED)) : builder;
  }

  boolean hasTimeBounds() {
    return boundsTime && kind != PoolKind.CONSTRUCTOR;
  }

  boolean expires() {
    return hasTimeBounds() && kind != PoolKind.HAND_OFF;
  }

  /** Returns the limits with bounds in time that are short enough to strike, each perhaps off. */
  PoolLimits withTimeBounds(PoolLimits limits, SplittableRandom random) {
    PoolLimits bounded = limits.withInterruptAfter(drawBound(random));
    return kind == PoolKind.HAND_OFF
        ? bounded
        : bounded
            .withShedLoad(drawBound(random))
            .withRejectIfWaitExceeds(drawBound(random))
            .withExpireAfter(drawBound(random));
  }

  private static Duration drawBound(SplittableRandom random) {
    return random.nextInt(3) == 0 ? null : Duration.ofNanos(pick(random, 1, 100_000, 3_000_000));
  }

  boolean carriesContext() {
    return decorated && kind != PoolKind.CONSTRUCTOR;
  }

  @SafeVarargs
  static <T> T pickOne(SplittableRandom random, T... options) {
    return options[random.nextInt(options.length)];
  }

  private static int pick(SplittableRandom random, int... options) {
    return options[random.nextInt(options.length)];
  }
}
