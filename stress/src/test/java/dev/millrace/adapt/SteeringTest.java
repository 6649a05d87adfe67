package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.policy.TaskDroppedException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What steers a pool, while its workers hang. */
class SteeringTest {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final CountDownLatch release = new CountDownLatch(1);
  private MillraceExecutor pool;

  @AfterEach
  void stop() {
    release.countDown();
    if (pool != null) {
      pool.shutdownNow();
    }
  }

  @Test
  void aTaskWhoseCallerWouldNotLearnOfADropRunsLate() throws Exception {
    hangAnExpiringPool();
    CountDownLatch plain = new CountDownLatch(1);
    pool.execute(plain::countDown);
    Future<?> unwatched = pool.submit(() -> {});
    CompletableFuture<?> stage = CompletableFuture.runAsync(() -> {}, pool);

    drain();

    assertThat(plain.getCount()).isZero();
    assertThat(unwatched).isDone().isNotCancelled();
    assertThat(stage).isCompleted();
    assertThat(pool.stats().expired()).isZero();
    assertThat(pool.stats().late()).as("these, and the one that hung").isEqualTo(4);
  }

  @Test
  void aTaskExpiresBehindOneThatMustRun() throws Exception {
    hangAnExpiringPool();
    pool.execute(() -> {});

    assertThat(pool.submitCompletable(() -> {}))
        .failsWithin(PATIENCE)
        .withThrowableOfType(ExecutionException.class)
        .withCauseInstanceOf(TaskDroppedException.class);
  }

  @Test
  void aCancelledTaskIsNotCountedAsExpired() throws Exception {
    hangAnExpiringPool();
    pool.submit(() -> {}).cancel(false);

    drain();

    assertThat(pool.stats().expired()).isZero();
  }

  @Test
  void aPoolThatSizesItselfGrowsWhileAllItsWorkersHang() throws Exception {
    int tasks = Runtime.getRuntime().availableProcessors() + 1;
    pool = builder().threads(1, tasks).autoSize().build();

    hang(tasks);

    assertThat(pool.getPoolSize()).isEqualTo(tasks);
  }

  @Test
  void aHungWorkerCountsForLittleInAPredictedWait() {
    WaitForecast forecast =
        new WaitForecast(0, new WaitForecast.Outlook(100, 100, /* slownessLasts= */ false, 0));
    forecast.addBusyWorker(100);
    forecast.addBusyWorker(1_000_000);

    assertThat(forecast.waitBehind(10)).as("ten runs on one worker").isBetween(990L, 1_000L);
  }

  @Test
  void aHangThatIsOverIsLeftOutOfTheAverageRun() {
    RunTimeAverage average = new RunTimeAverage();
    average.add(100, 100, 1_000);
    average.add(1_000_000, 1_000_100, 1_000);

    assertThat(average.nanos()).isEqualTo(100);
  }

  /** Every task is overdue at once. */
  private void hangAnExpiringPool() throws InterruptedException {
    pool = builder().threads(1).expireAfter(Duration.ofNanos(1)).build();
    hang(1);
  }

  private void hang(int workers) throws InterruptedException {
    CountDownLatch absent = new CountDownLatch(workers);
    for (int i = 0; i < workers; i++) {
      pool.execute(
          () -> {
            absent.countDown();
            try {
              release.await();
            } catch (InterruptedException stopped) {
              Thread.currentThread().interrupt();
            }
          });
    }
    assertThat(absent.await(PATIENCE.toSeconds(), SECONDS)).as("all began").isTrue();
  }

  private void drain() throws InterruptedException {
    release.countDown();
    pool.shutdown();
    assertThat(pool.awaitTermination(PATIENCE.toSeconds(), SECONDS)).as("terminated").isTrue();
  }

  private static PoolBuilder builder() {
    return MillraceExecutor.builder("steered").queueCapacity(1_000);
  }
}
