package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.KeyedExecutor;
import java.util.concurrent.CountDownLatch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What keys leave behind. These bytes are retained, not allocated. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class KeyMemory extends SingleShotWorkload {
  private static final int BATCH = 5_000;
  private static final int BATCHES = 2_000;

  /** They load and compile the pool's code, which takes some heap of its own. */
  private static final int BATCHES_BEFORE = 20;

  private long nextKey;

  /** Measures the heap's growth while ten million keys come and go. */
  @Benchmark
  @Case(
      id = "keys.leak",
      order = 1255,
      family = Family.KEYED,
      iterationsPerTurn = 0,
      about = "The heap's growth after 10,000,000 keys have come and gone",
      score = Score.COST,
      needs = Ability.FORGET,
      onlyIfNamed = true,
      millis = 6_000)
  public void leak(SharedPool pool, Cost cost, BenchmarkParams benchmark)
      throws InterruptedException {
    KeyedExecutor executor = (KeyedExecutor) pool.executor();
    run(executor, BATCHES_BEFORE);
    Usage atStart = RetainedHeap.now();
    run(executor, benchmark.getForks() == 0 ? 1 : BATCHES);
    cost.record(RetainedHeap.growthSince(atStart), 1);
  }

  private void run(KeyedExecutor executor, int batches) throws InterruptedException {
    for (int batch = 0; batch < batches; batch++) {
      CountDownLatch done = new CountDownLatch(BATCH);
      Runnable task = done::countDown;
      for (int i = 0; i < BATCH; i++) {
        executor.execute(nextKey++, task);
      }
      done.await();
    }
  }
}
