package dev.millrace.bench.workload;

import dev.millrace.bench.contender.EquippedPools;
import dev.millrace.bench.contender.Family;
import org.openjdk.jmh.annotations.Benchmark;

/** The caller's cost on pools as people configure them. */
public class EquippedSubmit extends HeldWorkload {
  /** Queues a batch through {@code execute}, with a context to carry. */
  @Benchmark
  @Case(
      id = "equipped.execute",
      order = 1050,
      family = Family.EQUIPPED,
      about = "The caller's cost of execute() with options on, with the workers held",
      tasks = Tasks.HELD,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS},
      iterationsPerTurn = 5,
      millis = 2_600)
  public void execute(SharedPool.Primed pool) {
    EquippedPools.TENANT.set("tenant");
    bursts.execute(pool.executor(), batch);
  }
}
