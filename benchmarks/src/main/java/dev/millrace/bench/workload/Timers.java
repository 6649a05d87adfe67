package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Family;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Setting and cancelling timers. A batch ends when its deferred clean-up is done, and is so long
 * that waiting for a wheel's next tick adds little. Iterations are long enough to see collections.
 */
@OperationsPerInvocation(Timers.BATCH)
@Warmup(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class Timers extends SteadyStateWorkload {
  static final int BATCH = 262_144;
  private static final int CALLERS = 4;

  /** Cancels each timer at once, so that each is the first that is due. */
  @Benchmark
  @Case(
      id = "timers.alone",
      order = 1290,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "Set a timer and cancel it, with no other pending",
      millis = 3_000)
  public void alone(PendingTimers pool, Caller caller) throws InterruptedException {
    run(pool::setAndCancel, BATCH, pool, caller);
  }

  /** Cancels each timer at once, among few. */
  @Benchmark
  @Case(
      id = "timers.newest-1k",
      order = 1300,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "Set a timer and cancel it, among 1,000",
      millis = 3_000)
  public void newestOfFew(PendingTimers.Thousand pool, Caller caller) throws InterruptedException {
    run(pool::setAndCancel, BATCH, pool, caller);
  }

  /** Does that from several callers, who share one batch. */
  @Benchmark
  @Threads(CALLERS)
  @OperationsPerInvocation(BATCH / CALLERS)
  @Case(
      id = "timers.contended",
      order = 1305,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "Set a timer and cancel it, among 1,000, from 4 callers together",
      millis = 3_400)
  public void contended(PendingTimers.Thousand pool, Caller caller) throws InterruptedException {
    run(pool::setAndCancel, BATCH / CALLERS, pool, caller);
  }

  /** Cancels the oldest, among few. */
  @Benchmark
  @Case(
      id = "timers.oldest-1k",
      order = 1310,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "Cancel the oldest timer and set another, among 1,000",
      millis = 3_000)
  public void oldestOfFew(PendingTimers.Thousand pool, Caller caller) throws InterruptedException {
    run(() -> pool.replaceOldest(false), BATCH, pool, caller);
  }

  /** Cancels each timer at once, among many. */
  @Benchmark
  @Case(
      id = "timers.newest-1m",
      order = 1320,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "Set a timer and cancel it, among 1,000,000",
      millis = 3_600)
  public void newestOfMany(PendingTimers.Million pool, Caller caller) throws InterruptedException {
    run(pool::setAndCancel, BATCH, pool, caller);
  }

  /** Cancels the oldest, among many. */
  @Benchmark
  @Case(
      id = "timers.oldest-1m",
      order = 1330,
      onlyIfNamed = true,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "Cancel the oldest timer and set another, among 1,000,000",
      millis = 4_000)
  public void oldestOfMany(PendingTimers.Million pool, Caller caller) throws InterruptedException {
    run(() -> pool.replaceOldest(false), BATCH, pool, caller);
  }

  /** Does that with deadlines in no order. */
  @Benchmark
  @Case(
      id = "timers.mixed-1m",
      order = 1340,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "The same among 1,000,000 with random delays",
      millis = 4_000)
  public void mixed(PendingTimers.Mixed pool, Caller caller) throws InterruptedException {
    run(() -> pool.replaceOldest(true), BATCH, pool, caller);
  }

  private static void run(Runnable step, int times, PendingTimers pool, Caller caller)
      throws InterruptedException {
    for (int i = 0; i < times; i++) {
      step.run();
    }
    pool.awaitCompletion();
    caller.completed(pool, times);
  }
}
