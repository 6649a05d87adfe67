package dev.millrace.bench.workload;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * What handing over a task costs the caller. The workers are held at a gate while a batch goes in,
 * and drain it off the clock. Only the caller's time, CPU and bytes are charged.
 */
@OperationsPerInvocation(4 * Bursts.SIZE)
@Warmup(iterations = 60)
@Measurement(iterations = 60)
@SuppressWarnings("NullAway.Init") // JMH calls holdWorkers first.
public abstract class HeldWorkload extends SingleShotWorkload {
  final Bursts bursts = new Bursts();
  int batch;

  /** Only the first submitter has it. */
  private @Nullable Gate gate;

  private Usage atStart;

  /** Holds every worker at the gate. */
  @Setup(Level.Iteration)
  public void holdWorkers(SharedPool.Primed pool, BenchmarkParams benchmark, ThreadParams thread)
      throws InterruptedException {
    batch = benchmark.getOpsPerInvocation();
    gate = thread.getThreadIndex() == 0 ? Gate.hold(pool.running) : null;
    pool.awaitSubmitters();
    atStart = UsageMeter.thisThread();
  }

  /** Opens the gate and checks that the whole batch runs. JMH waits for every submitter first. */
  @TearDown(Level.Iteration)
  public void drain(SharedPool.Primed pool, Cost cost) throws InterruptedException {
    cost.record(UsageMeter.thisThread().minus(atStart), batch);
    if (gate != null) {
      gate.open();
    }
    bursts.awaitCompletion(pool.executor());
    // After the last shot, the first to leave stops the pool.
    pool.awaitSubmitters();
  }
}
