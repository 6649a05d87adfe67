package dev.millrace.bench.workload;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What handing over a task costs the caller. The workers are held at a gate while a batch goes in,
 * and drain it off the clock. A batch can take under a millisecond, too little for invocation
 * fixtures, so each is a single shot.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Submit.BATCH)
@Warmup(iterations = 100)
@Measurement(iterations = 40)
public class Submit {
  static final int BATCH = 4 * Bursts.SIZE;

  private final Bursts bursts = new Bursts();
  private final Semaphore gate = new Semaphore(0);
  private final Semaphore passed = new Semaphore(0);
  private Usage atStart = Usage.NONE;

  /** Holds every worker at the gate. */
  @Setup(Level.Iteration)
  public void holdWorkers(SharedPool pool) throws InterruptedException {
    CountDownLatch held = new CountDownLatch(pool.running.workers());
    for (int i = 0; i < pool.running.workers(); i++) {
      pool.running
          .executor()
          .execute(
              () -> {
                held.countDown();
                gate.acquireUninterruptibly();
                passed.release();
              });
    }
    held.await();
    pool.running.awaitWorkersAsleep();
    atStart = Usage.of(Thread.currentThread());
  }

  /** Queues a batch through {@code execute}. */
  @Benchmark
  @Case(
      id = "submit.execute",
      about = "The caller's cost of execute(), with the workers held",
      quick = true)
  public void execute(SharedPool pool) {
    for (int i = 0; i < BATCH; i += Bursts.SIZE) {
      bursts.execute(pool.running.executor());
    }
  }

  /** Queues a batch through {@code submit}. */
  @Benchmark
  @Case(id = "submit.future", about = "The caller's cost of submit(), with the workers held")
  public void future(SharedPool pool) {
    for (int i = 0; i < BATCH; i += Bursts.SIZE) {
      bursts.submit(pool.running.executor());
    }
  }

  /** Opens the gate and checks that the whole batch runs. */
  @TearDown(Level.Iteration)
  public void drain(SharedPool pool, Cost cost) throws InterruptedException {
    cost.record(Usage.of(Thread.currentThread()).minus(atStart), BATCH);
    gate.release(pool.running.workers());
    passed.acquire(pool.running.workers());
    bursts.awaitCompletion(pool.running.executor());
  }
}
