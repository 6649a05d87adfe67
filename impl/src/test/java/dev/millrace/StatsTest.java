package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.Latencies;
import dev.millrace.monitor.PoolState;
import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.ManualClock;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("FutureReturnValueIgnored")
class StatsTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  static Stream<UnaryOperator<PoolBuilder>> kinds() {
    return Stream.of(
        builder -> builder,
        builder -> builder.growth(Growth.THREADS_FIRST).timing(),
        builder -> builder.queueing(Queueing.PRIORITY),
        builder -> builder.queueing(Queueing.WORK_STEALING));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void everyTaskIsAccountedFor(UnaryOperator<PoolBuilder> kind) throws Exception {
    MillraceExecutor pool = fixture.build(kind.apply(fixture.builder(2, 2, 9)));
    Gate gate = fixture.occupy(pool, 2);
    pool.resize(pool.limits().withQueueCapacity(4));
    pool.execute(new Planted.Fault()::raise);
    pool.submit(new Planted.Fault()::raise);
    Task removed = ContractFixture.executeEmpty(pool, 2).get(0);
    ContractFixture.tryExecute(pool, Task.empty());
    pool.remove(removed);

    PoolStats busy = pool.stats();
    gate.open();
    ContractFixture.finish(pool);

    assertThat(busy.toString())
        .startsWith(
            "test: running; 2 of 2 threads active (core 2, max 2, largest 2); 3 of 4 queued; 6 submitted, 0 completed, 0 failed, 1 rejected");
    assertThat(pool.stats().toString())
        .contains("terminated; 0 of 0 threads", "6 submitted, 5 completed, 2 failed, 1 rejected");
  }

  @Test
  void aPoolFromAConstructorHasThemToo() throws Exception {
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(), fixture::newThread));
    ContractFixture.executeEmpty(pool, 3);
    ContractFixture.finish(pool);

    assertThat(pool.stats().submitted()).isEqualTo(3);
    assertThat(pool.stats().runTime()).isEmpty();
  }

  @Test
  void aCancelledTaskHasNotFailedAndOneThatWaitedItsWayInWasNotRejected() throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 0).rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    CountDownLatch running = new CountDownLatch(1);
    Future<?> blocker =
        pool.submit(
            () -> {
              running.countDown();
              return new CountDownLatch(1).await(1, HOURS);
            });
    running.await();
    Call<Void> waiter = fixture.start(() -> pool.execute(Task.empty())).blocked();

    blocker.cancel(true);
    waiter.result();
    ContractFixture.finish(pool);
    ContractFixture.tryExecute(pool, Task.empty());

    assertThat(pool.stats().toString()).contains("2 submitted, 2 completed, 0 failed, 1 rejected");
  }

  @Test
  void theyCanBeReadWhileTheEnginesLockIsHeld() throws Exception {
    Gate gate = fixture.gate();
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 1)
                .prestart(true)
                .threadFactory(
                    body ->
                        new Thread(body) {
                          @Override
                          public void interrupt() {
                            gate.pass();
                            super.interrupt();
                          }
                        }));
    fixture.call(pool::shutdownNow);
    gate.awaitArrivals(1);

    assertThat(fixture.call(pool::stats).result().state()).isEqualTo(PoolState.SHUTTING_DOWN);
  }

  @Test
  void timingTellsTheWaitFromTheRun() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 9).timing());
    Gate gate = fixture.occupy(pool, 1);
    ContractFixture.executeEmpty(pool, 9);
    Thread.sleep(30);
    gate.open();
    ContractFixture.finish(pool);

    Latencies waits = pool.stats().queueWait().orElseThrow();
    Latencies runs = pool.stats().runTime().orElseThrow();

    assertThat(List.of(waits.count(), runs.count())).containsOnly(10L);
    assertThat(List.of(waits.percentile(50), runs.percentile(100)))
        .allMatch(time -> time.toMillis() >= 29);
    assertThat(runs.percentile(10)).isLessThan(waits.percentile(50));
  }

  @Test
  void aSchedulerCountsEachRunAndTimesLatenessAlone() throws Exception {
    AtomicInteger failures = new AtomicInteger();
    SchedulerBuilder builder =
        MillraceScheduler.builder("timers")
            .threads(1)
            .queueCapacity(5)
            .threadFactory(fixture::newThread)
            .timing()
            .onPeriodicFailure((task, failure) -> failures.incrementAndGet() < 3);
    ManualClock clock = new ManualClock();
    builder.parking = clock;
    MillraceScheduler scheduler = fixture.own(builder.build());
    Future<?> periodic = scheduler.scheduleAtFixedRate(new Planted.Fault()::raise, 100, 1, SECONDS);
    scheduler.execute(new Planted.Fault()::raise);

    clock.advance(Duration.ofSeconds(102));
    Await.until("it has ended", periodic::isDone);
    ContractFixture.finish(scheduler);

    assertThat(scheduler.stats().toString()).contains("4 submitted, 4 completed, 4 failed");
    assertThat(scheduler.stats().queueWait().orElseThrow().percentile(50))
        .isLessThan(Duration.ofSeconds(3));
  }

  /**
   * Libraries such as Jackson write a record by its components, and users return these from
   * endpoints.
   */
  @Test
  void aSnapshotHasNoComponentBeyondItsInterface() {
    PoolStats stats = fixture.build(fixture.builder(1, 1, 1)).stats();

    assertThat(stats.getClass().getRecordComponents())
        .extracting(component -> component.getName())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(PoolStats.class.getMethods())
                .map(Method::getName)
                .filter(name -> !name.equals("toMap"))
                .toList());
  }
}
