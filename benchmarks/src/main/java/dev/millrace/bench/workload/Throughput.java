package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Bursts of tasks. Each case changes one thing in the first, or two in {@code wide-4}. */
public class Throughput extends BurstWorkload {

  /** Runs a burst from the only submitter. */
  @Benchmark
  @Case(
      id = "throughput.empty-1",
      order = 300,
      about = "{task} run to completion, {submitters}",
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS, Quantity.TASK},
      reach = Reach.QUICK_WITH_NOISE,
      sweeps = {"task size=empty", "submitters=1", "workers=1 per core"})
  public void oneSubmitter(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst from each of four submitters. */
  @Benchmark
  @Threads(4)
  @Case(
      id = "throughput.empty-4",
      order = 310,
      about = "{task} run to completion, 4 submitters together",
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.TASK},
      reach = Reach.QUICK,
      tooSlow = "thread-per-task",
      sweeps = "submitters=4")
  public void fourSubmitters(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst from each of more submitters than there are cores. */
  @Benchmark
  @Threads(8)
  @Case(
      id = "throughput.crowded",
      order = 315,
      about = "{task} run to completion, {submitters} together",
      submittersPerCore = 4,
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.TASK},
      tooSlow = "thread-per-task",
      sweeps = "submitters=crowded")
  public void crowded(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst on far more workers than cores. */
  @Benchmark
  @Case(
      id = "throughput.wide-1",
      order = 320,
      about = "{task} run to completion, {submitters}, {workers}",
      wide = true,
      tasks = Tasks.SPIN,
      takes = {Quantity.SUBMITTERS, Quantity.TASK},
      needs = Ability.WORKERS,
      reach = Reach.EVERYONE,
      sweeps = "workers=wide")
  public void wide(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Does that from each of four submitters. */
  @Benchmark
  @Threads(4)
  @Case(
      id = "throughput.wide-4",
      order = 330,
      about = "{task} run to completion, 4 submitters, {workers}",
      wide = true,
      tasks = Tasks.SPIN,
      takes = Quantity.TASK,
      needs = Ability.WORKERS,
      guests = "jetty")
  public void wideFromFour(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst of tasks for which the pool's overhead and its parallelism both matter. */
  @Benchmark
  @Case(
      id = "throughput.200ns",
      order = 335,
      about = "{task} run to completion, {submitters}",
      taskNanos = 200,
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS},
      onlyIfNamed = true,
      sweeps = "task size=200 ns")
  public void tinyTasks(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst of tasks that are still short beside a pool's overhead. */
  @Benchmark
  @Case(
      id = "throughput.1us",
      order = 340,
      about = "{task} run to completion, {submitters}",
      taskNanos = 1_000,
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS},
      sweeps = "task size=1 us")
  public void shortTasks(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst of tasks that should hide a pool's overhead. One burst outlasts a turn. */
  @Benchmark
  @Warmup(iterations = 3)
  @Measurement(iterations = 4)
  @Case(
      id = "throughput.50us",
      order = 350,
      about = "{task} run to completion, {submitters}",
      taskNanos = 50_000,
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS},
      sweeps = "task size=50 us",
      millis = 2_200)
  public void longTasks(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }
}
