package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What handing over a task costs the caller. The workers are held at a gate while a batch goes in,
 * and drain it off the clock. Only the caller's CPU and bytes are charged.
 */
@OperationsPerInvocation(Submit.BATCH)
@Warmup(iterations = 60)
@Measurement(iterations = 60)
@SuppressWarnings("NullAway.Init") // JMH calls holdWorkers first.
public class Submit extends SingleShotWorkload {
  static final int BATCH = 4 * Bursts.SIZE;

  private final Bursts bursts = new Bursts(0);
  private Gate gate;
  private Usage atStart;

  /** Holds every worker at the gate. */
  @Setup(Level.Iteration)
  public void holdWorkers(SharedPool.Primed pool) throws InterruptedException {
    gate = Gate.hold(pool.running);
    atStart = UsageMeter.thisThread();
  }

  /** Queues a batch through {@code execute}. */
  @Benchmark
  @Case(
      id = "submit.execute",
      order = 100,
      about = "The caller's cost of execute(), with the workers held",
      needs = {Ability.WORKERS, Ability.QUEUE},
      reach = Reach.QUICK,
      iterationsPerTurn = 5,
      millis = 1_900)
  public void execute(SharedPool.Primed pool) {
    bursts.execute(pool.executor(), BATCH);
  }

  /** Queues a batch through {@code submit}. */
  @Benchmark
  @Case(
      id = "submit.future",
      order = 110,
      about = "The caller's cost of submit(), with the workers held",
      needs = {Ability.WORKERS, Ability.QUEUE},
      reach = Reach.EVERYONE,
      iterationsPerTurn = 5,
      millis = 2_200)
  public void future(SharedPool.Primed pool) {
    bursts.submit(pool.executor(), BATCH);
  }

  /** Opens the gate and checks that the whole batch runs. */
  @TearDown(Level.Iteration)
  public void drain(SharedPool.Primed pool, Cost cost) throws InterruptedException {
    cost.record(UsageMeter.thisThread().minus(atStart), BATCH);
    gate.open();
    bursts.awaitCompletion(pool.executor());
  }
}
