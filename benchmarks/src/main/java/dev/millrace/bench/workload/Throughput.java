package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Bursts of tasks, each run to completion, so that no backlog can pass for speed. */
@OperationsPerInvocation(Bursts.SIZE)
public class Throughput extends SteadyStateWorkload {
  private final Bursts empty = new Bursts(0);
  private final Bursts fifthOfAMicro = new Bursts(200);
  private final Bursts oneMicro = new Bursts(1_000);
  private final Bursts fiftyMicros = new Bursts(50_000);

  /** Runs a burst from the only submitter. */
  @Benchmark
  @Case(
      id = "throughput.empty-1",
      order = 300,
      about = "An empty task run to completion, 1 submitter",
      reach = Reach.QUICK_WITH_NOISE,
      sweeps = {"task size=empty", "submitters=1", "workers=1 per core"})
  public void oneSubmitter(SharedPool pool, Caller caller) throws InterruptedException {
    empty.run(pool, caller);
  }

  /** Runs a burst from each of four submitters. */
  @Benchmark
  @Threads(4)
  @Case(
      id = "throughput.empty-4",
      order = 310,
      about = "An empty task run to completion, 4 submitters together",
      reach = Reach.QUICK,
      tooSlow = "thread-per-task",
      sweeps = "submitters=4")
  public void fourSubmitters(SharedPool pool, Caller caller) throws InterruptedException {
    empty.run(pool, caller);
  }

  /** Runs a burst on far more workers than cores. */
  @Benchmark
  @Case(
      id = "throughput.wide-1",
      order = 320,
      about = "An empty task run to completion, 1 submitter, 64 workers",
      needs = Ability.WORKERS,
      reach = Reach.EVERYONE,
      sweeps = "workers=64")
  public void wide(SharedPool.Wide pool, Caller caller) throws InterruptedException {
    empty.run(pool, caller);
  }

  /** Does that from each of four submitters. */
  @Benchmark
  @Threads(4)
  @Case(
      id = "throughput.wide-4",
      order = 330,
      about = "An empty task run to completion, 4 submitters, 64 workers",
      needs = Ability.WORKERS,
      guests = "jetty")
  public void wideFromFour(SharedPool.Wide pool, Caller caller) throws InterruptedException {
    empty.run(pool, caller);
  }

  /** Runs a burst of tasks for which the pool's overhead and its parallelism both matter. */
  @Benchmark
  @Case(
      id = "throughput.200ns",
      order = 335,
      about = "A 200 ns task run to completion, 1 submitter",
      sweeps = "task size=200 ns")
  public void tinyTasks(SharedPool pool, Caller caller) throws InterruptedException {
    fifthOfAMicro.run(pool, caller);
  }

  /** Runs a burst of tasks that are still short beside a pool's overhead. */
  @Benchmark
  @Case(
      id = "throughput.1us",
      order = 340,
      about = "A 1 us task run to completion, 1 submitter",
      sweeps = "task size=1 us")
  public void shortTasks(SharedPool pool, Caller caller) throws InterruptedException {
    oneMicro.run(pool, caller);
  }

  /** Runs a burst of tasks that should hide a pool's overhead. One burst outlasts a turn. */
  @Benchmark
  @Warmup(iterations = 3)
  @Measurement(iterations = 4)
  @Case(
      id = "throughput.50us",
      order = 350,
      about = "A 50 us task run to completion, 1 submitter",
      sweeps = "task size=50 us",
      millis = 2_200)
  public void longTasks(SharedPool pool, Caller caller) throws InterruptedException {
    fiftyMicros.run(pool, caller);
  }
}
