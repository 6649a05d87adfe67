package dev.millrace.bench.workload;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.KeyedExecutor;
import dev.millrace.bench.workload.service.Time;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * How long the tasks of quiet keys wait, beside a key that floods the pool and a key whose tasks
 * are slow. Both have work for the whole shot. The quiet tasks arrive in an open loop.
 */
@Warmup(iterations = 2)
@Measurement(iterations = 8)
@OperationsPerInvocation(QuietKeys.QUIET_TASKS)
public class QuietKeys extends SingleShotWorkload {
  static final int QUIET_TASKS = 100;
  private static final long TASK_NANOS = MILLISECONDS.toNanos(2);
  private static final long SLOW_NANOS = 50 * TASK_NANOS;
  private static final long SHOT_NANOS = 500 * TASK_NANOS;

  private final Histogram histogram = new Histogram(3);
  private final long[] waits = new long[QUIET_TASKS];
  private int shot;

  /** A pool in which the two loud keys leave no thread to spare. */
  @State(Scope.Benchmark)
  public static class TwoThreads extends SharedPool {
    @Override
    StandardSpec spec(int workers) {
      return new StandardSpec(2);
    }
  }

  /** A pool in which they leave two. */
  @State(Scope.Benchmark)
  public static class FourThreads extends SharedPool {
    @Override
    StandardSpec spec(int workers) {
      return new StandardSpec(4);
    }
  }

  /** Runs a shot on two threads. */
  @Benchmark
  @Case(
      id = "keys.quiet-2",
      order = 1253,
      family = Family.KEYED,
      iterationsPerTurn = 0,
      about = "A quiet key's wait beside a flood and a slow key: 2 ms tasks, 2 threads",
      score = Score.WAIT,
      onlyIfNamed = true,
      millis = 14_000)
  public void crowded(TwoThreads pool, Caller caller, BenchmarkParams benchmark)
      throws InterruptedException {
    run(pool, caller, benchmark);
  }

  /** Runs a shot on four. */
  @Benchmark
  @Case(
      id = "keys.quiet-4",
      order = 1254,
      family = Family.KEYED,
      iterationsPerTurn = 0,
      about = "A quiet key's wait beside a flood and a slow key: 2 ms tasks, 4 threads",
      score = Score.WAIT,
      onlyIfNamed = true,
      millis = 14_000)
  public void roomy(FourThreads pool, Caller caller, BenchmarkParams benchmark)
      throws InterruptedException {
    run(pool, caller, benchmark);
  }

  private void run(SharedPool pool, Caller caller, BenchmarkParams benchmark)
      throws InterruptedException {
    KeyedExecutor executor = (KeyedExecutor) pool.executor();
    SplittableRandom random = new SplittableRandom(shot++);
    long length = benchmark.getForks() == 0 ? SLOW_NANOS : SHOT_NANOS;
    int floodTasks = (int) (length / TASK_NANOS);
    int slowTasks = (int) (length / SLOW_NANOS);
    CountDownLatch done = new CountDownLatch(floodTasks + slowTasks + QUIET_TASKS);
    // New keys for each shot, so that a pool which hashes them meets luck of both kinds.
    Long slow = random.nextLong();
    Long flood = random.nextLong();
    IntStream.range(0, slowTasks)
        .forEach(i -> executor.execute(slow, () -> sleep(SLOW_NANOS, done)));
    IntStream.range(0, floodTasks)
        .forEach(i -> executor.execute(flood, () -> sleep(TASK_NANOS, done)));

    long[] arrivals = random.longs(QUIET_TASKS, 0, length).sorted().toArray();
    long start = System.nanoTime();
    for (int i = 0; i < QUIET_TASKS; i++) {
      int task = i;
      long planned = start + arrivals[i];
      Time.sleepUntil(planned);
      executor.execute(
          random.nextLong(),
          () -> {
            waits[task] = System.nanoTime() - planned;
            sleep(TASK_NANOS, done);
          });
    }
    done.await();
    caller.completed(pool, QUIET_TASKS);
  }

  private static void sleep(long nanos, CountDownLatch done) {
    Time.sleepUntil(System.nanoTime() + nanos);
    done.countDown();
  }

  /** Keeps a measured shot's figures. */
  @TearDown(Level.Iteration)
  public void keep(IterationParams iteration) {
    if (iteration.getType() == IterationType.MEASUREMENT) {
      Arrays.stream(waits).forEach(histogram::recordValue);
    }
  }

  /** Hands over the figures of all measured shots. */
  @TearDown
  public void publish() throws IOException {
    WaitLog.publish(histogram);
  }
}
