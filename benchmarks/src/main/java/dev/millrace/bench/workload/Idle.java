package dev.millrace.bench.workload;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What the workers use while there is nothing to do. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class Idle {
  // Brief spinning after the last task is charged to the tasks, in the other workloads.
  private static final long SETTLE_MILLIS = 100;

  /** Runs a burst, and lets the pool settle. */
  @Setup(Level.Iteration)
  public void workThenSettle(SharedPool pool) throws InterruptedException {
    Bursts bursts = new Bursts();
    bursts.execute(pool.running.executor());
    bursts.awaitCompletion(pool.running.executor());
    Thread.sleep(SETTLE_MILLIS);
  }

  /** Leaves the pool alone for a second. */
  @Benchmark
  @Case(
      id = "idle.after-burst",
      about = "The workers' use of one second with no tasks",
      timed = false)
  public void afterBurst(SharedPool pool, Cost cost) throws InterruptedException {
    pool.running.takeUsage();
    Thread.sleep(1_000);
    cost.record(pool.running.takeUsage(), 1);
  }
}
