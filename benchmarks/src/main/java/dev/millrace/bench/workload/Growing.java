package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Family;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A burst of blocking tasks that meets a pool at its core size, with a new pool for each shot. */
@Warmup(iterations = 8)
@Measurement(iterations = 8)
public class Growing extends SingleShotWorkload {
  /** Keeps the dying threads of one pool out of the next shot. */
  private static final long EXIT_MILLIS = 10;

  /** A pool that lives for one shot. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH calls start first.
  public static class OneShotPool extends ContenderParameter {
    private SleepBurst sleeps;
    private RunningPool running;
    private Usage atStart;

    /** Starts the pool, and then the meter. */
    @Setup(Level.Iteration)
    public void start(BenchmarkParams benchmark) {
      Shape shape = Shape.of(benchmark);
      sleeps = new SleepBurst(shape);
      running = new RunningPool(contender, Family.GROWING, new StandardSpec(shape.workers()));
      running.awaitWorkersAsleep();
      atStart = UsageMeter.allThreads();
    }

    /** Charges the burst, and ends the pool. */
    @TearDown(Level.Iteration)
    public void stop(Cost cost) throws InterruptedException {
      cost.record(UsageMeter.allThreads().minus(atStart), sleeps.count());
      running.terminate();
      Thread.sleep(EXIT_MILLIS);
    }
  }

  /** Runs the burst. Starting threads is on the clock. */
  @Benchmark
  @OperationsPerInvocation(SleepBurst.COUNT)
  @Case(
      id = "growing.burst",
      order = 1100,
      family = Family.GROWING,
      about = "A 1 ms sleep, in a burst of {burst} on a pool that may grow to {workers}",
      wide = true,
      taskNanos = SleepBurst.NANOS,
      tasks = Tasks.SLEEP,
      iterationsPerTurn = 2,
      millis = 1_800)
  public void burst(OneShotPool pool) throws InterruptedException {
    pool.sleeps.run(pool.running.executor());
  }
}
