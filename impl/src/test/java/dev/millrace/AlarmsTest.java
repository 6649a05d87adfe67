package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.AlarmListener;
import dev.millrace.monitor.Alarms;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class AlarmsTest {
  private static final Duration BRIEF = Duration.ofMillis(20);

  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final BlockingQueue<Alarm> heard = new LinkedBlockingQueue<>();
  private final Alarms none = Alarms.none().reportTo(heard::add);

  @Test
  void aStuckTaskIsReportedWhileItIsStuckWithItsStack() throws Exception {
    Gate gate = fixture.occupy(pool(none.onRunAbove(BRIEF).repeatEvery(BRIEF)), 1);

    // A thread that is slow to start is reported before it has reached the gate.
    Alarm alarm =
        await(
            each -> each.stack().stream().anyMatch(frame -> frame.getMethodName().equals("pass")));

    assertThat(alarm.kind()).isEqualTo(Alarm.Kind.LONG_RUN);
    assertThat(alarm.toString()).contains("\"test\"", "test-thread-1", "1 of 1 threads active");
    gate.open();
    assertThat(await(Alarm::cleared).kind()).isEqualTo(Alarm.Kind.LONG_RUN);
  }

  @Test
  void aQueueThatStaysNearlyFullIsReported() throws Exception {
    MillraceExecutor pool = pool(none.onQueueAbove(0.5, BRIEF));
    Gate gate = fixture.occupy(pool, 1);
    ContractFixture.executeEmpty(pool, 3);

    assertThat(next(Alarm.Kind.QUEUE_FILLING, false).stats().queueDepth()).isEqualTo(3);
    gate.open();
    next(Alarm.Kind.QUEUE_FILLING, true);
  }

  @Test
  void aQueueWithNoBoundIsReportedWhenItGrowsLong() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(1, 1, Integer.MAX_VALUE).alarms(none.onQueueAbove(0.8, BRIEF)));
    fixture.occupy(pool, 1);
    ContractFixture.executeEmpty(pool, 8_001);

    Alarm alarm = next(Alarm.Kind.QUEUE_FILLING, false);

    assertThat(alarm.message()).startsWith("its queue has been above 8000 tasks for");
    assertThat(alarm.stats().queueDepth()).isEqualTo(8_001);
  }

  @Test
  void aSchedulerWithNoBoundMayHoldTenTimesAsMany() throws Exception {
    MillraceScheduler scheduler =
        fixture.own(
            MillraceScheduler.builder("timers")
                .threads(1)
                .queueCapacity(Integer.MAX_VALUE)
                .alarms(none.onQueueAbove(0.001, BRIEF))
                .build());
    for (int i = 0; i < 101; i++) {
      scheduler.schedule(Task.empty(), Long.MAX_VALUE, SECONDS);
    }

    assertThat(next(Alarm.Kind.QUEUE_FILLING, false).message()).contains("above 100 timers");
  }

  @Test
  void workersThatAllWaitForTheirChildrenAreReported() throws Exception {
    MillraceExecutor pool = pool(none.onAllBusy(BRIEF).repeatEvery(BRIEF));

    pool.submit(() -> pool.submit(() -> 1).get());

    while (!next(Alarm.Kind.ALL_BUSY, false).message().contains("queued behind them")) {}
  }

  @ParameterizedTest
  @EnumSource(Queueing.class)
  void aTaskIsReportedWhileItWaitsWhereverItIsInTheQueue(Queueing queueing) throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(2, 2, 4)
                .queueing(queueing)
                .alarms(none.onWaitAbove(BRIEF).repeatEvery(BRIEF)));
    fixture.occupy(pool, 2);
    pool.execute(Task.empty());

    Alarm alarm = await(each -> each.message().contains("has been waiting"));

    assertThat(alarm.kind()).isEqualTo(Alarm.Kind.LONG_WAIT);
  }

  @Test
  void aSchedulerReportsALateTimerAndNotADistantOne() throws Exception {
    MillraceScheduler scheduler =
        fixture.own(
            MillraceScheduler.builder("timers")
                .threads(1)
                .queueCapacity(5)
                .threadFactory(fixture::newThread)
                .alarms(none.onWaitAbove(Duration.ofMillis(200)).repeatEvery(BRIEF))
                .build());
    SchedulerFixture.distant(scheduler);
    fixture.occupy(scheduler, 1);
    Runnable late = (Runnable) scheduler.submit(() -> {});

    while (!heard.take().message().contains("has been waiting")) {}
    scheduler.remove(late);

    while (!heard.take().cleared()) {}
    assertThat(scheduler.getQueue()).hasSize(1);
  }

  @Test
  void aFloodOfRejectionsIsOneAlarmAndTheRestAreToldAtTheEnd() throws Exception {
    MillraceExecutor pool = pool(none.onRejections());
    Gate gate = fixture.occupy(pool, 1);
    ContractFixture.executeEmpty(pool, 4);
    ContractFixture.tryExecute(pool, Task.empty());
    assertThat(next(Alarm.Kind.REJECTIONS, false).message()).isEqualTo("it rejected 1 task");

    for (int i = 0; i < 1_000; i++) {
      ContractFixture.tryExecute(pool, Task.empty());
    }
    gate.open();
    ContractFixture.finish(pool);

    assertThat(next(Alarm.Kind.REJECTIONS, false).message()).isEqualTo("it rejected 1000 tasks");
    next(Alarm.Kind.REJECTIONS, true);
  }

  @Test
  void aFailureInAFutureThatNobodyReadsIsLoggedByDefault() {
    Planted.Fault fault = new Planted.Fault();
    try (LogCapture log = new LogCapture()) {
      MillraceExecutor pool = pool(Alarms.defaults());
      pool.submit(fault::raise);

      Await.until(
          "it is logged", () -> log.records.stream().anyMatch(line -> line.getThrown() == fault));
      pool.shutdown();
      Await.until(
          "it is cleared",
          () ->
              log.records.stream()
                  .anyMatch(line -> line.getMessage().contains("FAILURES: cleared")));
    }
  }

  @Test
  void aListenerThatThrowsIsCalledAgain() throws Exception {
    try (LogCapture log = new LogCapture()) {
      Planted.Fault fault = new Planted.Fault();
      AlarmListener throwing =
          alarm -> {
            heard.add(alarm);
            throw fault;
          };
      Gate gate = fixture.occupy(pool(none.onAllBusy(BRIEF).reportTo(throwing)), 1);
      next(Alarm.Kind.ALL_BUSY, false);

      gate.open();

      next(Alarm.Kind.ALL_BUSY, true);
      Await.until(
          "both throws are logged",
          () -> log.records.stream().filter(line -> line.getThrown() == fault).count() == 2);
    }
  }

  @Test
  void aListenerThatBlocksHoldsUpNeitherTasksNorTermination() throws Exception {
    Gate stuck = fixture.gate();
    MillraceExecutor pool =
        pool(none.onFailures().repeatEvery(BRIEF).reportTo(alarm -> stuck.pass()));
    pool.submit(new Planted.Fault()::raise);
    stuck.awaitArrivals(1);

    assertThatThrownBy(() -> PoolFixture.get(pool.submit(new Planted.Fault()::raise)))
        .isInstanceOf(ExecutionException.class);
    ContractFixture.finish(pool);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void watchingKeepsNeitherTheJvmNorThePoolAlive(boolean shutsDown) {
    PoolBuilder builder =
        MillraceExecutor.builder("watched-" + shutsDown)
            .threads(1, 1)
            .queueCapacity(1)
            .alarms(Alarms.defaults());
    MillraceExecutor pool = (shutsDown ? builder.jmx() : builder).build();
    Thread alarmThread =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("watched-" + shutsDown + "-ticker"))
            .findAny()
            .orElseThrow();
    WeakReference<Object> reference = new WeakReference<>(pool);
    if (shutsDown) {
      pool.shutdown();
    }
    pool = null;

    assertThat(alarmThread.isDaemon()).isTrue();
    Await.collected(List.of(reference));
    Await.ended(alarmThread);
  }

  @Test
  void aPoolThatWouldStartAnotherThreadIsNotAllBusy() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(2, 2, 4).alarms(none.onAllBusy(Duration.ZERO).onRunAbove(BRIEF)));
    fixture.occupy(pool, 1);

    next(Alarm.Kind.LONG_RUN, false);
    fixture.occupy(pool, 1);

    next(Alarm.Kind.ALL_BUSY, false);
  }

  @Test
  void aBrokenLogDoesNotEndTheWatch() throws Exception {
    try (LogCapture log = new LogCapture()) {
      log.setFilter(
          line -> {
            throw new Planted.Fault();
          });
      AlarmListener logging =
          alarm -> {
            heard.add(alarm);
            AlarmListener.logging().onAlarm(alarm);
          };
      MillraceExecutor pool = pool(none.onAllBusy(BRIEF).reportTo(logging));
      Gate gate = fixture.occupy(pool, 1);
      next(Alarm.Kind.ALL_BUSY, false);

      gate.open();

      next(Alarm.Kind.ALL_BUSY, true);
    }
  }

  @Test
  void aKeptFutureDoesNotKeepItsPoolAlive() throws Exception {
    MillraceExecutor pool = MillraceExecutors.fixed("gone", 1, 1);
    Future<Integer> future = pool.submit(() -> 1);
    ContractFixture.finish(pool);
    WeakReference<Object> reference = new WeakReference<>(pool);
    pool = null;

    Await.collected(List.of(reference));

    assertThat(future.get()).isEqualTo(1);
  }

  private MillraceExecutor pool(Alarms alarms) {
    return fixture.build(fixture.builder(1, 1, 4).alarms(alarms));
  }

  /** Skips to the first alarm that matches. */
  private Alarm await(Predicate<Alarm> wanted) {
    Await.until("the alarm is heard", () -> heard.stream().anyMatch(wanted));
    Alarm alarm = heard.remove();
    while (!wanted.test(alarm)) {
      alarm = heard.remove();
    }
    return alarm;
  }

  private Alarm next(Alarm.Kind kind, boolean cleared) throws InterruptedException {
    Alarm alarm = heard.poll(Await.PATIENCE_SECONDS, SECONDS);
    assertThat(alarm).extracting(Alarm::kind, Alarm::cleared).containsExactly(kind, cleared);
    return alarm;
  }
}
