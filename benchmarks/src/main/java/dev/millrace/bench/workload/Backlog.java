package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import java.util.concurrent.CountDownLatch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Draining a queue with nobody submitting. A task should cost the same however long the queue. */
@SuppressWarnings("NullAway.Init") // JMH calls plan and fill first.
public class Backlog extends SingleShotWorkload {
  static final int LONGEST = 60_000;

  private Bursts bursts;
  private Gate gate;
  private CountDownLatch end;
  private Usage atStart;

  /** Makes the tasks. */
  @Setup
  public void plan(BenchmarkParams params) {
    bursts = new Bursts(Shape.of(params));
  }

  /** Queues the backlog behind held workers. */
  @Setup(Level.Iteration)
  public void fill(SharedPool.Primed pool, BenchmarkParams params) throws InterruptedException {
    gate = Gate.hold(pool.running);
    bursts.execute(pool.executor(), params.getOpsPerInvocation());
    end = Bursts.markEnd(pool.executor());
    atStart = UsageMeter.allThreads();
  }

  /** Drains a short backlog. It takes more shots, so that as much code gets compiled. */
  @Benchmark
  @OperationsPerInvocation(6_000)
  @Warmup(iterations = 300)
  @Measurement(iterations = 200)
  @Case(
      id = "backlog.6k",
      order = 700,
      about = "{task}, in draining {burst} that are queued",
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.TASK},
      onlyIfNamed = true,
      needs = {Ability.WORKERS, Ability.QUEUE},
      sweeps = "backlog=6,000",
      iterationsPerTurn = 20,
      millis = 2_400)
  public void shallow() throws InterruptedException {
    drain();
  }

  /** Drains one ten times as long. */
  @Benchmark
  @OperationsPerInvocation(LONGEST)
  @Warmup(iterations = 48)
  @Measurement(iterations = 48)
  @Case(
      id = "backlog.60k",
      order = 710,
      about = "An empty task, in draining 60,000 that are queued",
      takes = Quantity.WORKERS,
      needs = {Ability.WORKERS, Ability.QUEUE},
      sweeps = "backlog=60,000",
      iterationsPerTurn = 4,
      millis = 2_200)
  public void deep() throws InterruptedException {
    drain();
  }

  /** Charges the shot. */
  @TearDown(Level.Iteration)
  public void charge(Cost cost, BenchmarkParams params) {
    cost.record(UsageMeter.allThreads().minus(atStart), params.getOpsPerInvocation());
  }

  private void drain() throws InterruptedException {
    gate.open();
    end.await();
    bursts.completions.awaitCompletion();
  }
}
