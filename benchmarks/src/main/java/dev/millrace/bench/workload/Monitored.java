package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Family;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** What it costs to time every task. Empty tasks show all of that cost. */
public class Monitored extends SteadyStateWorkload {
  private final Bursts bursts = new Bursts();

  /** Runs a burst. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "monitored.empty",
      order = 1400,
      onlyIfNamed = true,
      family = Family.MONITORED,
      about = "An empty task run to completion, with its wait and run timed")
  public void empty(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }
}
