package dev.millrace.bench.workload;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.bench.contender.Family;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** How far from their deadlines timers fire. Every contender gets the same random deadlines. */
@Warmup(iterations = 4)
@Measurement(iterations = 4)
public class TimerLateness extends SingleShotWorkload {
  private static final int TIMERS = 1_000;

  /** All are set before the first is due. */
  private static final long LEAD_NANOS = MILLISECONDS.toNanos(10);

  private static final long SPREAD_NANOS = MILLISECONDS.toNanos(240);

  private final Histogram lateness = new Histogram(3);
  private final long[] errors = new long[TIMERS];
  private int shot;

  /** Fires a thousand timers, beside a thousand distant ones. */
  @Benchmark
  @OperationsPerInvocation(TIMERS)
  @Case(
      id = "timers.lateness",
      order = 1350,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "The time from deadline to firing, with at least 1,000 pending",
      score = Score.WAIT,
      guests = "millrace-scheduler-slack",
      millis = 2_400)
  public void fire(PendingTimers.Thousand pool, Caller caller) throws InterruptedException {
    SplittableRandom random = new SplittableRandom(shot++);
    CountDownLatch done = new CountDownLatch(TIMERS);
    for (int i = 0; i < TIMERS; i++) {
      int timer = i;
      long delay = LEAD_NANOS + random.nextLong(SPREAD_NANOS);
      long due = System.nanoTime() + delay;
      pool.timers.schedule(
          () -> {
            // A timer that counts in milliseconds can fire early, which is no better than late.
            errors[timer] = Math.abs(System.nanoTime() - due);
            done.countDown();
          },
          delay);
    }
    done.await();
    caller.completed(pool, TIMERS);
  }

  /** Keeps a measured shot's figures. */
  @TearDown(Level.Iteration)
  public void keep(IterationParams iteration) {
    if (iteration.getType() == IterationType.MEASUREMENT) {
      Arrays.stream(errors).forEach(lateness::recordValue);
    }
  }

  /** Hands over the figures of all measured shots. */
  @TearDown
  public void publish() throws IOException {
    WaitLog.publish(lateness);
  }
}
