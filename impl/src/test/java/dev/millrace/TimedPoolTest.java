package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.policy.TaskDroppedException;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.ObjectGraph;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** What {@code timing()} allows and costs, on real threads. */
class TimedPoolTest {
  private static final Duration BOUND = Duration.ofMillis(10);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @OnEachOrder
  void boundsThatAreTurnedOnReachTasksThatAreRunningOrQueued(Growth growth, Queueing queueing) {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 5).timing().growth(growth).queueing(queueing));
    Future<Boolean> hung = pool.submit(() -> new CountDownLatch(1).await(1, HOURS));
    CompletableFuture<?> queued = pool.submitCompletable(() -> {});

    pool.resize(limits -> limits.withExpireAfter(BOUND));
    assertThatThrownBy(() -> PoolFixture.get(queued))
        .hasCauseInstanceOf(TaskDroppedException.class);

    pool.resize(limits -> limits.withRejectIfWaitExceeds(BOUND.dividedBy(100)));
    Await.until("the hang shows", () -> pool.stats().predictedWait().orElseThrow().toMillis() > 1);
    assertThatThrownBy(() -> pool.execute(() -> {})).hasMessageContaining("would wait");

    pool.resize(limits -> limits.withInterruptAfter(BOUND));
    assertThatThrownBy(() -> PoolFixture.get(hung)).hasCauseInstanceOf(InterruptedException.class);
  }

  @RepeatedTest(20)
  void twoWorkersThatHaveShownTheirResultsAreFreeForTwoTasks() throws Exception {
    Gate afterTask = fixture.gate();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(fixture.builder(2, 2, 5).timing()) {
              @Override
              protected void afterExecute(Runnable task, Throwable failure) {
                afterTask.pass();
              }
            });
    Gate second = fixture.gate();
    pool.execute(() -> LockSupport.parkNanos(BOUND.toNanos()));
    pool.execute(second::pass);
    afterTask.awaitArrivals(1);
    pool.resize(limits -> limits.withRejectIfWaitExceeds(Duration.ofNanos(1)));

    pool.execute(() -> {});
    second.open();
    afterTask.awaitArrivals(2);

    assertThat(ContractFixture.tryExecute(pool, () -> {})).isTrue();
  }

  @Test
  void slowTasksAmongQuickOnesCountThoughNobodySubmitsMeanwhile() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 200).timing());
    Gate first = fixture.gate();
    Gate last = fixture.gate();
    pool.execute(first::pass);
    for (int task = 0; task < 84; task++) {
      pool.execute(Task.of(task % 21 == 0 ? () -> Thread.sleep(20) : () -> {}));
    }
    pool.execute(last::pass);
    ContractFixture.executeEmpty(pool, 100);

    first.open();
    last.awaitArrivals(1);

    assertThat(pool.stats().predictedWait().orElseThrow()).isGreaterThan(Duration.ofMillis(30));
  }

  @Test
  void aQuietPoolHasNoTicker() throws Exception {
    MillraceExecutor pool =
        fixture.build(MillraceExecutor.builder("quiet").threads(1).queueCapacity(5).timing());

    PoolFixture.get(pool.submit(() -> {}));

    assertThat(Thread.getAllStackTraces().keySet())
        .extracting(Thread::getName)
        .contains("quiet-1")
        .doesNotContain("quiet-ticker");
  }

  @OnEachOrder
  void aFloodIsCountedExactly(Growth growth, Queueing queueing) throws Exception {
    int tasks = 300_000;
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 2, tasks)
                .growth(growth)
                .queueing(queueing)
                .expireAfter(Duration.ofHours(1))
                .interruptAfter(Duration.ofHours(1)));

    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> {});
    }
    ContractFixture.finish(pool);

    PoolStats stats = pool.stats();
    assertThat(
            List.of(
                stats.submitted(),
                stats.completed(),
                stats.queueWait().orElseThrow().count(),
                stats.runTime().orElseThrow().count()))
        .containsOnly((long) tasks);
    assertThat(stats.late() + stats.interrupted()).isZero();
  }

  @Test
  void aPoolThatShrinksGivesBackItsMemoryAndKeepsItsFigures() {
    int threads = 200;
    MillraceExecutor pool =
        fixture.build(MillraceExecutor.builder("wide").threads(threads).queueCapacity(1).timing());
    Gate gate = fixture.gate();
    for (int i = 0; i < threads; i++) {
      pool.execute(gate::pass);
    }
    gate.awaitArrivals(threads);
    gate.open();
    Await.until("all have run", () -> pool.getCompletedTaskCount() == threads);
    long wide = ObjectGraph.weight(pool);

    pool.resize(limits -> limits.withThreads(1, 1));
    ContractFixture.awaitPoolSize(pool, 1);

    Await.until("it is light again", () -> ObjectGraph.weight(pool) < wide / 8);
    assertThat(pool.getCompletedTaskCount()).isEqualTo(threads);
    assertThat(pool.stats().runTime().orElseThrow().count()).isEqualTo(threads);
    assertThat(pool.stats().runTime().orElseThrow().percentile(1)).isPositive();
  }

  @Test
  void aVeryWidePoolRefusesOnlyOnceItsLastWorkerHangs() {
    int threads = 1_100;
    MillraceExecutor pool =
        fixture.build(fixture.builder(threads, threads, 10).prestart(true).timing());
    Gate gate = fixture.gate();
    for (int i = 1; i < threads; i++) {
      pool.execute(gate::pass);
      gate.awaitArrivals(i);
    }
    pool.resize(limits -> limits.withRejectIfWaitExceeds(Duration.ofNanos(1)));

    pool.execute(gate::pass);
    gate.awaitArrivals(threads);

    Await.until("it refuses", () -> !ContractFixture.tryExecute(pool, () -> {}));
    assertThat(pool.stats().queueDepth()).isLessThan(10);
  }
}
