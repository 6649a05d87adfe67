package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** What a pool uses while there is nothing to do. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class Idle extends SingleShotWorkload {
  // Brief spinning after the last task is charged to the tasks, in the other workloads.
  private static final long SETTLE_MILLIS = 50;

  /** Runs a burst, and lets the pool settle. */
  @Setup(Level.Iteration)
  public void workThenSettle(SharedPool pool) throws InterruptedException {
    Bursts bursts = new Bursts();
    bursts.execute(pool.executor(), Bursts.SIZE);
    bursts.awaitCompletion(pool.executor());
    Thread.sleep(SETTLE_MILLIS);
  }

  /** Leaves the pool alone. */
  @Benchmark
  @Case(
      id = "idle.after-burst",
      order = 1000,
      about = "What the pool uses in a quarter of a second with no tasks",
      score = Score.COST,
      takes = Quantity.WORKERS,
      needs = Ability.WORKERS,
      iterationsPerTurn = 0,
      millis = 700)
  public void afterBurst(Cost cost) throws InterruptedException {
    Usage atStart = UsageMeter.otherThreads();
    Thread.sleep(250);
    cost.record(UsageMeter.otherThreads().minus(atStart), 1);
  }
}
