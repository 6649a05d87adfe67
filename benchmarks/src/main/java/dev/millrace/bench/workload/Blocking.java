package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Bursts of tasks that sleep, which show how fast a pool puts many workers to work. */
@SuppressWarnings("NullAway.Init") // JMH calls plan first.
public class Blocking extends SteadyStateWorkload {

  private SleepBurst sleeps;

  /** Sizes the bursts. */
  @Setup
  public void plan(BenchmarkParams benchmark) {
    sleeps = new SleepBurst(Shape.of(benchmark));
  }

  /** Runs a burst. */
  @Benchmark
  @OperationsPerInvocation(SleepBurst.COUNT)
  @Case(
      id = "blocking.burst",
      order = 500,
      about = "{task} that sleeps, in bursts of {burst} on {workers}",
      wide = true,
      taskNanos = SleepBurst.NANOS,
      tasks = Tasks.SLEEP,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS, Quantity.TASK},
      guests = "virtual")
  public void burst(SharedPool pool, Caller caller) throws InterruptedException {
    sleeps.run(pool.executor());
    caller.completed(pool, sleeps.count());
  }
}
