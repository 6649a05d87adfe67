package dev.millrace.bench.workload;

import dev.millrace.bench.contender.EquippedPools;
import dev.millrace.bench.contender.Family;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Bursts on pools as people configure them. Every submitter has a context to carry. */
public class Equipped extends BurstWorkload {
  /** Gives this submitter its context. */
  @Setup(Level.Iteration)
  public void enterContext() {
    EquippedPools.TENANT.set("tenant");
  }

  /** Runs a burst from the only submitter. */
  @Benchmark
  @Case(
      id = "equipped.empty-1",
      order = 1060,
      family = Family.EQUIPPED,
      about = "{task} run to completion with options on, {submitters}",
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS, Quantity.TASK})
  public void oneSubmitter(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst from each of four submitters. */
  @Benchmark
  @Threads(4)
  @Case(
      id = "equipped.empty-4",
      order = 1070,
      family = Family.EQUIPPED,
      about = "{task} run to completion with options on, 4 submitters",
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.TASK},
      reach = Reach.QUICK)
  public void fourSubmitters(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst of tasks that are still short beside the options' cost. */
  @Benchmark
  @Case(
      id = "equipped.1us",
      order = 1080,
      family = Family.EQUIPPED,
      about = "{task} run to completion with options on, {submitters}",
      taskNanos = 1_000,
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS})
  public void shortTasks(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst of tasks that should hide the options' cost. One burst outlasts a turn. */
  @Benchmark
  @Warmup(iterations = 3)
  @Measurement(iterations = 4)
  @Case(
      id = "equipped.50us",
      order = 1090,
      family = Family.EQUIPPED,
      about = "{task} run to completion with options on, {submitters}",
      taskNanos = 50_000,
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS},
      millis = 2_200)
  public void longTasks(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }
}
