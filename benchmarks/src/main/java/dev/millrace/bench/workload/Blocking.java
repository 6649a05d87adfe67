package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Bursts of tasks that sleep, which show how fast a pool puts many workers to work. */
public class Blocking extends SteadyStateWorkload {

  private final SleepBurst sleeps = new SleepBurst();

  /** Runs a burst. */
  @Benchmark
  @OperationsPerInvocation(SleepBurst.COUNT)
  @Case(
      id = "blocking.burst",
      order = 500,
      about = "A 1 ms sleep, in bursts of 256 on 64 workers",
      guests = "virtual")
  public void burst(SharedPool.Wide pool, Caller caller) throws InterruptedException {
    sleeps.run(pool.executor());
    caller.completed(pool, SleepBurst.COUNT);
  }
}
