package dev.millrace.examples.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps the workers of a test's pools busy, and ends those pools after the test. */
final class Pools implements AfterEachCallback {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private final List<ExecutorService> pools = new ArrayList<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();

  <P extends ExecutorService> P add(P pool) {
    pools.add(pool);
    return pool;
  }

  /** Returns once so many tasks are running, each of which lasts until {@link #release}. */
  void occupy(Executor pool, int tasks) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(tasks);
    for (int i = 0; i < tasks; i++) {
      pool.execute(
          () -> {
            started.countDown();
            awaitRelease();
          });
    }
    await(started);
  }

  /** Ignores interrupts, as a hung call does. */
  void awaitRelease() {
    released.join();
  }

  void release() {
    released.complete(true);
  }

  /** Lets every accepted task run, and ends the pool. */
  void drain(ExecutorService pool) throws InterruptedException {
    release();
    pool.shutdown();
    assertThat(pool.awaitTermination(PATIENCE.toSeconds(), SECONDS)).isTrue();
  }

  static void await(CountDownLatch latch) throws InterruptedException {
    assertThat(latch.await(PATIENCE.toSeconds(), SECONDS)).isTrue();
  }

  static <T> T resultOf(Future<T> future) throws Exception {
    return future.get(PATIENCE.toSeconds(), SECONDS);
  }

  @Override
  public void afterEach(ExtensionContext context) throws InterruptedException {
    for (ExecutorService pool : pools) {
      pool.shutdownNow();
      drain(pool);
    }
  }
}
