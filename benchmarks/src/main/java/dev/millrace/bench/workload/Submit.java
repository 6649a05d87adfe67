package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import org.openjdk.jmh.annotations.Benchmark;

/** The caller's cost of each way to hand over a task. */
public class Submit extends HeldWorkload {

  /** Queues a batch through {@code execute}. */
  @Benchmark
  @Case(
      id = "submit.execute",
      order = 100,
      about = "The caller's cost of execute(), with the workers held",
      tasks = Tasks.HELD,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS},
      needs = {Ability.WORKERS, Ability.QUEUE},
      reach = Reach.QUICK,
      iterationsPerTurn = 5,
      millis = 1_900)
  public void execute(SharedPool.Primed pool) {
    bursts.execute(pool.executor(), batch);
  }

  /** Queues a batch through {@code submit}. */
  @Benchmark
  @Case(
      id = "submit.future",
      order = 110,
      about = "The caller's cost of submit(), with the workers held",
      tasks = Tasks.HELD,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS},
      needs = {Ability.WORKERS, Ability.QUEUE},
      reach = Reach.EVERYONE,
      iterationsPerTurn = 5,
      millis = 2_200)
  public void future(SharedPool.Primed pool) {
    bursts.submit(pool.executor(), batch);
  }
}
