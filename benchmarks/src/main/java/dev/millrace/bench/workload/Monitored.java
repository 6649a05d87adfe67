package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Family;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What it costs to time every task. Empty tasks show all of that cost. */
public class Monitored extends SteadyStateWorkload {
  private final Bursts bursts = new Bursts(0);

  /** A pool that times its tasks. */
  @State(Scope.Benchmark)
  public static class Timed extends SharedPool {
    @Override
    String family() {
      return Family.MONITORED;
    }
  }

  /** Runs a burst. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "monitored.empty",
      order = 1400,
      family = Family.MONITORED,
      about = "An empty task run to completion, with its wait and run timed")
  public void empty(Timed pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }
}
