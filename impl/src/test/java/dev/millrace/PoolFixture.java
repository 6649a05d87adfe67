package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.TestThreads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;

/** A stage whose pools come from builders. It stops them as it closes. */
class PoolFixture extends TestThreads {
  private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();

  /** Returns a builder whose threads belong to this stage, and never expire. */
  PoolBuilder builder(int core, int max, int capacity) {
    return MillraceExecutor.builder("test")
        .threads(core, max)
        .queueCapacity(capacity)
        .keepAlive(Duration.ofHours(1))
        .threadFactory(this::newThread);
  }

  MillraceExecutor build(PoolBuilder builder) {
    return own(builder.build());
  }

  /** Returns a pool of one thread, from a constructor. */
  MillraceExecutor over(BlockingQueue<Runnable> queue) {
    return own(new MillraceExecutor(1, 1, 1, HOURS, queue, this::newThread));
  }

  /** Returns a scheduler of one thread. */
  MillraceScheduler scheduler(SchedulerBuilder builder) {
    return own(builder.threads(1).queueCapacity(10).threadFactory(this::newThread).build());
  }

  <P extends ExecutorService> P own(P pool) {
    pools.add(pool);
    return pool;
  }

  /** Keeps this many more workers busy until the returned gate is opened. */
  Gate occupy(Executor pool, int count) {
    Gate gate = gate();
    for (int i = 0; i < count; i++) {
      pool.execute(gate::pass);
    }
    gate.awaitArrivals(count);
    return gate;
  }

  static <T> T get(Future<T> future) throws Exception {
    return future.get(Await.PATIENCE_SECONDS, SECONDS);
  }

  @Override
  protected void stopPools() {
    for (ExecutorService pool : pools) {
      pool.shutdownNow();
      Await.until("the pool terminates", pool::isTerminated);
    }
  }

  /** Makes workers that have their slots, but take no task until the gate opens. */
  static ThreadFactory startingAt(Gate start) {
    return worker ->
        new Thread(
            () -> {
              start.pass();
              worker.run();
            });
  }
}
