package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.KeyedExecutor;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Empty tasks whose keys are drawn at random, in bursts that are run to completion. A fork keeps
 * its pool, so that a map of executors has its keys already.
 */
@OperationsPerInvocation(Bursts.SIZE)
public class Keys extends SteadyStateWorkload {
  /** The draws repeat after so many. */
  private static final int DRAWS = 64 * Bursts.SIZE;

  private final CompletionCounter completions = new CompletionCounter();
  private final Runnable task = completions.task(0);
  private Object[] draws = {};
  private int next;

  /** Runs a burst on one key. */
  @Benchmark
  @Case(
      id = "keys.1",
      order = 1250,
      family = Family.KEYED,
      about = "An empty task run to completion, in order, on 1 key")
  public void one(SharedPool.LongLived pool, Caller caller) throws InterruptedException {
    burst(1, pool, caller);
  }

  /** Runs a burst on a hundred keys. */
  @Benchmark
  @Case(
      id = "keys.100",
      order = 1251,
      family = Family.KEYED,
      about = "An empty task run to completion, in order, on one of 100 keys")
  public void hundred(SharedPool.LongLived pool, Caller caller) throws InterruptedException {
    burst(100, pool, caller);
  }

  /** Runs a burst in which most tasks have a key to themselves. */
  @Benchmark
  @Warmup(iterations = UNTIL_COMPILER_RESTS)
  @Case(
      id = "keys.100k",
      order = 1252,
      family = Family.KEYED,
      about = "An empty task run to completion, in order, on one of 100,000 keys",
      millis = 4_600)
  public void many(SharedPool.LongLived pool, Caller caller) throws InterruptedException {
    burst(100_000, pool, caller);
  }

  private void burst(int keys, SharedPool pool, Caller caller) throws InterruptedException {
    if (draws.length == 0) {
      Object[] all = IntStream.range(0, keys).mapToObj(key -> "account-" + key).toArray();
      draws = new SplittableRandom(1).ints(DRAWS, 0, keys).mapToObj(key -> all[key]).toArray();
    }
    KeyedExecutor executor = (KeyedExecutor) pool.executor();
    for (int left = Bursts.SIZE; left > 0; left -= Bursts.STRIDE) {
      executeStride(executor);
    }
    CountDownLatch reached = new CountDownLatch(1);
    executor.execute(draws[next - 1], reached::countDown);
    next %= DRAWS;
    completions.expect(Bursts.SIZE);
    reached.await();
    completions.awaitCompletion();
    caller.completed(pool, Bursts.SIZE);
  }

  private void executeStride(KeyedExecutor executor) {
    for (int i = 0; i < Bursts.STRIDE; i++) {
      executor.execute(draws[next++], task);
    }
  }
}
