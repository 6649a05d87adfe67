package dev.millrace.bench.workload;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Bursts of empty tasks, each run to completion, so that no backlog can pass for speed. */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@OperationsPerInvocation(Bursts.SIZE)
@Warmup(iterations = 6, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public class Throughput {
  private final Bursts bursts = new Bursts();

  /** Runs a burst from the only submitter. */
  @Benchmark
  @Case(
      id = "throughput.empty-1",
      about = "An empty task run to completion, 1 submitter",
      quick = true,
      noiseControl = true)
  public void oneSubmitter(SharedPool pool, Caller caller) throws InterruptedException {
    runBurst(pool.running.executor(), caller);
  }

  /** Runs a burst from each of four submitters. */
  @Benchmark
  @Threads(4)
  @Case(
      id = "throughput.empty-4",
      about = "An empty task run to completion, 4 submitters",
      quick = true)
  public void fourSubmitters(SharedPool pool, Caller caller) throws InterruptedException {
    runBurst(pool.running.executor(), caller);
  }

  private void runBurst(ExecutorService pool, Caller caller) throws InterruptedException {
    bursts.execute(pool);
    bursts.awaitCompletion(pool);
    caller.completed += Bursts.SIZE;
  }
}
