package dev.millrace.bench.workload;

import java.io.IOException;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * Latency under a given load. Each shot is an eighth of a second of {@link Arrivals}, so its number
 * of operations gives the rate. Every contender gets the same schedules.
 */
@Warmup(iterations = 14)
@Measurement(iterations = 8)
@SuppressWarnings("NullAway.Init") // JMH calls plan first.
public class Paced extends SingleShotWorkload {
  static final int SHOTS_PER_SECOND = 8;

  /** A slower warm-up would leave the pool's code uncompiled, as it is in no long-lived service. */
  static final int WARM_UP_RATE = 40_000;

  private final Histogram waits = new Histogram(3);
  private int shot;
  private Arrivals arrivals;
  private Usage sender;
  private Usage othersAtStart;

  /** Plans the arrivals. */
  @Setup(Level.Iteration)
  public void plan(
      SharedPool.LongLived pool, BenchmarkParams benchmark, IterationParams iteration) {
    int rate = benchmark.getOpsPerInvocation() * SHOTS_PER_SECOND;
    if (iteration.getType() == IterationType.WARMUP) {
      rate = Math.max(rate, WARM_UP_RATE);
    }
    arrivals = new Arrivals(rate, rate / SHOTS_PER_SECOND, Shape.of(benchmark).taskNanos(), shot++);
    pool.running.awaitWorkersAsleep();
    othersAtStart = UsageMeter.otherThreads();
  }

  /** Sends so few that workers sleep between them. More shots give its tail some samples. */
  @Benchmark
  @OperationsPerInvocation(1_000 / SHOTS_PER_SECOND)
  @Measurement(iterations = 14)
  @Case(
      id = "paced.1k",
      order = 800,
      about = "The wait from planned to actual start, at 1,000 tasks a second",
      score = Score.WAIT,
      tasks = Tasks.PACED,
      takes = {Quantity.WORKERS, Quantity.TASK},
      guests = {"jdk-transfer", "millrace-no-spin", "millrace-slack"},
      sweeps = "tasks a second=1,000",
      millis = 4_600)
  public void slow(SharedPool.LongLived pool) {
    send(pool);
  }

  /** Sends so few that each wakes a worker, unless it may wait for the next. */
  @Benchmark
  @OperationsPerInvocation(5_000 / SHOTS_PER_SECOND)
  @Case(
      id = "paced.5k",
      order = 805,
      about = "The wait from planned to actual start, at 5,000 a second",
      score = Score.WAIT,
      tasks = Tasks.PACED,
      takes = {Quantity.WORKERS, Quantity.TASK},
      guests = {"jdk-transfer", "millrace-no-spin", "millrace-slack"},
      sweeps = "tasks a second=5,000",
      millis = 3_900)
  public void light(SharedPool.LongLived pool) {
    send(pool);
  }

  /** Sends about as often as a worker can fall asleep and be woken. */
  @Benchmark
  @OperationsPerInvocation(20_000 / SHOTS_PER_SECOND)
  @Case(
      id = "paced.20k",
      order = 810,
      about = "The wait from planned to actual start, at 20,000 a second",
      score = Score.WAIT,
      tasks = Tasks.PACED,
      takes = {Quantity.WORKERS, Quantity.TASK},
      guests = {"jdk-transfer", "millrace-no-spin", "millrace-slack"},
      sweeps = "tasks a second=20,000",
      millis = 3_900)
  public void middling(SharedPool.LongLived pool) {
    send(pool);
  }

  /** Sends faster than that. */
  @Benchmark
  @OperationsPerInvocation(200_000 / SHOTS_PER_SECOND)
  @Case(
      id = "paced.200k",
      order = 820,
      about = "The wait from planned to actual start, at 200,000 a second",
      score = Score.WAIT,
      tasks = Tasks.PACED,
      takes = {Quantity.WORKERS, Quantity.TASK},
      guests = {"jdk-transfer", "millrace-no-spin", "millrace-slack"},
      tooSlow = "thread-per-task",
      sweeps = "tasks a second=200,000",
      millis = 3_900)
  public void fast(SharedPool.LongLived pool) {
    send(pool);
  }

  /** Shows whether a spinning worker that has lost its core holds up tasks while others sleep. */
  @Benchmark
  @OperationsPerInvocation(20_000 / SHOTS_PER_SECOND)
  @Case(
      id = "paced.shared",
      order = 830,
      about = "The wait at 20,000 a second, while another process wants every core",
      score = Score.WAIT,
      tasks = Tasks.PACED,
      takes = Quantity.WORKERS,
      guests = {"jdk-transfer", "millrace-no-spin", "millrace-slack"},
      millis = 5_500)
  public void shared(SharedPool.LongLived pool, BusyCores cores) throws IOException {
    sendBeside(cores, pool);
  }

  /** Does that at a rate that keeps a worker spinning. */
  @Benchmark
  @OperationsPerInvocation(200_000 / SHOTS_PER_SECOND)
  @Case(
      id = "paced.shared-200k",
      order = 840,
      about = "The wait at 200,000 a second, while another process wants every core",
      score = Score.WAIT,
      tasks = Tasks.PACED,
      takes = Quantity.WORKERS,
      guests = {"jdk-transfer", "millrace-no-spin", "millrace-slack"},
      onlyIfNamed = true,
      tooSlow = "thread-per-task",
      millis = 5_500)
  public void sharedFast(SharedPool.LongLived pool, BusyCores cores) throws IOException {
    sendBeside(cores, pool);
  }

  /** Charges the workers, and the sender for its time inside the pool but not for its spinning. */
  @TearDown(Level.Iteration)
  public void charge(Cost cost, IterationParams iteration) {
    arrivals.awaitCompletion();
    cost.record(UsageMeter.otherThreads().minus(othersAtStart).plus(sender), arrivals.count());
    if (iteration.getType() == IterationType.MEASUREMENT) {
      arrivals.recordWaits(waits);
    }
  }

  /** Hands over the waits of all measured shots. */
  @TearDown
  public void publish() throws IOException {
    WaitLog.publish(waits);
  }

  private void send(SharedPool.LongLived pool) {
    sender = arrivals.send(pool.executor());
  }

  /** The cores stay busy until the last task has run, or a task that is held up would be freed. */
  private void sendBeside(BusyCores cores, SharedPool.LongLived pool) throws IOException {
    cores.during(
        () -> {
          sender = arrivals.sendWhileOnCore(pool.executor());
          arrivals.awaitCompletion();
        });
  }
}
