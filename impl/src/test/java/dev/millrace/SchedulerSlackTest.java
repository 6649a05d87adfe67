package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.concurrent.Parking;
import dev.millrace.support.Await;
import dev.millrace.support.ManualClock;
import dev.millrace.support.ObjectGraph;
import dev.millrace.support.Task;
import dev.millrace.timer.ScheduledTask;
import dev.millrace.timer.TimerPolicies;
import dev.millrace.timer.TimerQueue;
import dev.millrace.timer.TimerWorkQueue;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** When a scheduler's workers plan to wake, and how often they are woken. Times are in ms. */
@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerSlackTest {
  private static final long SLACK = 100;
  private static final long NEVER = Long.MAX_VALUE;

  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final AlarmClock clock = new AlarmClock();

  @Test
  void timersWithinTheSlackShareAWakeUpAndNoneIsEarly() {
    MillraceScheduler scheduler = start(builder(), 1);
    Task first = at(scheduler, 10);
    clock.awaitAlarms(110);
    Task second = at(scheduler, 110);
    Task third = at(scheduler, 111);

    clock.moveTo(110);

    clock.awaitAlarms(211);
    assertThat(List.of(first.runs(), second.runs(), third.runs())).containsExactly(1, 1, 0);
    assertThat(clock.unparks).hasValue(1);
  }

  @Test
  void invokeAnyDoesNotWaitForTheSlack() throws Exception {
    MillraceScheduler scheduler = start(builder(), 1);

    assertThat(fixture.call(() -> scheduler.invokeAny(List.of(() -> 1))).result()).isEqualTo(1);
  }

  @Test
  void twoWorkersTakeTurnsWithoutWakingEachOtherAndThenSleepForGood() {
    MillraceScheduler scheduler = startWithDeputy();
    for (long due = 150; due < 1_000; due += SLACK) {
      at(scheduler, due);
    }
    int unparks = clock.unparks.get();

    for (long now = 210; now < 1_000; now += SLACK) {
      clock.moveTo(now);
      clock.awaitAlarms(now + SLACK, now + 2 * SLACK);
    }
    assertThat(clock.unparks).hasValue(unparks);

    clock.moveTo(2_000);
    clock.awaitAlarms(NEVER, NEVER);
  }

  @Test
  void aTaskThatBlocksHoldsUpAnotherForOneSlack() {
    MillraceScheduler scheduler = startWithDeputy();
    CountDownLatch release = new CountDownLatch(1);
    scheduler.schedule(Task.of(release::await), 10, MILLISECONDS);
    Task behind = at(scheduler, 130);

    clock.moveTo(210);
    clock.awaitAlarms(310);
    clock.moveTo(310);

    behind.awaitRun();
    release.countDown();
  }

  @Test
  void aCallerInGetOfADueTimerDoesNotWait() throws Exception {
    MillraceScheduler scheduler = start(builder(), 1);
    Future<Integer> timer = scheduler.schedule(() -> 1, 10, MILLISECONDS);
    clock.awaitAlarms(110);
    clock.moveTo(10);

    assertThat(PoolFixture.get(timer)).isEqualTo(1);
  }

  @Test
  void aTimerThatIsWaitedForFiresOnTimeAndLeavesTheOthersTheirSlack() {
    MillraceScheduler scheduler = start(builder(), 1);
    at(scheduler, 10);
    clock.awaitAlarms(110);
    at(scheduler, 200);

    waitBriefly(scheduler.schedule(() -> {}, 50, MILLISECONDS));

    clock.awaitAlarms(50);
    clock.moveTo(50);
    clock.awaitAlarms(300);
  }

  @Test
  void aCallerInGetOfAPeriodicOrDistantTimerChangesNoAlarm() {
    MillraceScheduler scheduler = start(builder(), 1);
    Future<?> periodic = scheduler.scheduleAtFixedRate(() -> {}, 10, 500, MILLISECONDS);
    clock.awaitAlarms(110);

    waitBriefly(periodic);
    waitBriefly(SchedulerFixture.distant(scheduler));

    assertThat(clock.unparks).hasValue(1);
    clock.moveTo(110);
    clock.awaitAlarms(610);
  }

  @Test
  void aCancelledTimerThatWasWaitedForIsForgotten() {
    MillraceScheduler scheduler = builder().threads(1).threadFactory(worker -> null).build();
    waitBriefly(SchedulerFixture.distant(scheduler));
    long before = ObjectGraph.weight(scheduler.getQueue());

    for (int i = 0; i < 1_000; i++) {
      Future<?> timer = SchedulerFixture.distant(scheduler);
      waitBriefly(timer);
      timer.cancel(false);
    }

    assertThat(ObjectGraph.weight(scheduler.getQueue())).isLessThan(before + 200);
  }

  @Test
  void aHurryReleasesOnlyWhatIsDue() throws Exception {
    TimerQueue timers = new TimerQueue(100, MILLISECONDS.toNanos(SLACK), clock);
    TimerWorkQueue queue = new TimerWorkQueue(timers);
    TimerPolicies owner = new TimerPolicies(timers, null, null, null, true);
    for (long due : new long[] {10, 20, 30}) {
      queue.offer(new ScheduledTask<>(() -> 1, owner, MILLISECONDS.toNanos(due)));
    }
    FutureTask<?> taker =
        new FutureTask<>(() -> List.of(timers.take(), timers.take(), timers.take()));
    fixture.newThread(taker).start();
    clock.awaitAlarms(110);
    clock.moveTo(20);

    queue.hurry();

    clock.awaitAlarms(130);
    assertThat(queue.size()).isEqualTo(1);
    assertThat(queue.slackNanos()).isEqualTo(MILLISECONDS.toNanos(SLACK));
    clock.moveTo(130);
    PoolFixture.get(taker);
  }

  @Test
  void aFixedRateFasterThanTheSlackCatchesUpInBursts() {
    Task task = Task.empty();
    start(builder(), 1).scheduleAtFixedRate(task, 10, 10, MILLISECONDS);
    clock.awaitAlarms(110);

    clock.moveTo(110);

    clock.awaitAlarms(220);
    assertThat(task.runs()).isEqualTo(11);
  }

  @Test
  void aFixedDelayGetsNoSlack() {
    start(builder(), 1).scheduleWithFixedDelay(() -> {}, 500, 500, MILLISECONDS);

    assertWakesEvery(500);
  }

  @Test
  void aFixedRateThatWouldSkipRunsGetsNoSlack() {
    start(builder().skipMissedRuns(), 1).scheduleAtFixedRate(() -> {}, 10, 10, MILLISECONDS);

    assertWakesEvery(10);
  }

  @Test
  void aShutdownEndsTheSlack() throws Exception {
    MillraceScheduler scheduler = start(builder(), 1);
    Task due = at(scheduler, 10);
    clock.awaitAlarms(110);
    Task later = at(scheduler, 30);
    clock.moveTo(10);

    scheduler.shutdown();

    due.awaitRun();
    clock.awaitAlarms(30);
    clock.moveTo(30);
    Await.termination(scheduler);
    assertThat(later.runs()).isEqualTo(1);
  }

  @Test
  void aGracefulShutdownDoesNotWaitForTheSlack() {
    MillraceScheduler scheduler = start(builder(), 1);
    Task due = at(scheduler, 10);
    clock.awaitAlarms(110);
    clock.moveTo(10);

    scheduler.shutdownGracefully(Duration.ofSeconds(Await.PATIENCE_SECONDS));

    assertThat(due.runs()).isEqualTo(1);
  }

  @Test
  void aQueueThatIsHalfFullGivesNoSlack() {
    MillraceScheduler scheduler = start(builder().queueCapacity(4), 1);
    at(scheduler, 10);
    clock.awaitAlarms(110);

    at(scheduler, 20);

    clock.awaitAlarms(10);
  }

  @Test
  void aQueueThatShrinksToHalfFullGivesNoSlack() {
    MillraceScheduler scheduler = start(builder(), 1);
    at(scheduler, 10);
    clock.awaitAlarms(110);

    scheduler.resize(limits -> limits.withQueueCapacity(2));

    clock.awaitAlarms(10);
  }

  @Test
  void withNoSlackTimeOutsThatAreCancelledWakeOneWorkerOnce() {
    MillraceScheduler scheduler = start(builder().slack(Duration.ZERO), 2);

    for (int i = 0; i < 100; i++) {
      scheduler.schedule(() -> {}, 500 + i, MILLISECONDS).cancel(false);
      clock.awaitAlarms(500, NEVER);
    }

    assertThat(clock.unparks).hasValue(1);
    clock.moveTo(500);
    clock.awaitAlarms(NEVER, NEVER);
  }

  private void assertWakesEvery(long period) {
    for (long now = period; now <= 3 * period; now += period) {
      clock.awaitAlarms(now);
      clock.moveTo(now);
    }
  }

  /** Returns at 109, with a timer due at 110, and alarms at 210 and 310. */
  private MillraceScheduler startWithDeputy() {
    MillraceScheduler scheduler = start(builder(), 2);
    at(scheduler, 9);
    clock.awaitAlarms(109, NEVER);
    at(scheduler, 110);
    clock.moveTo(109);
    clock.awaitAlarms(210, 310);
    return scheduler;
  }

  private static void waitBriefly(Future<?> timer) {
    assertThrows(TimeoutException.class, () -> timer.get(1, NANOSECONDS));
  }

  private Task at(MillraceScheduler scheduler, long due) {
    Task task = Task.empty();
    scheduler.schedule(task, due - clock.millisIn(0), MILLISECONDS);
    return task;
  }

  private SchedulerBuilder builder() {
    SchedulerBuilder builder = MillraceScheduler.builder("test");
    builder.parking = clock;
    return builder.queueCapacity(100).slack(Duration.ofMillis(SLACK));
  }

  private MillraceScheduler start(SchedulerBuilder builder, int threads) {
    MillraceScheduler scheduler =
        fixture.own(builder.threads(threads).threadFactory(fixture::newThread).build());
    scheduler.prestartAllCoreThreads();
    Await.until("all sleep", () -> clock.alarms.size() == threads);
    return scheduler;
  }

  /** A manual clock that shows until when each thread is parked. */
  private static final class AlarmClock implements Parking {
    final AtomicInteger unparks = new AtomicInteger();
    final Map<Thread, Long> alarms = new ConcurrentHashMap<>();
    private final ManualClock time = new ManualClock();
    private final long start = time.nanoTime();

    long millisIn(long nanos) {
      return NANOSECONDS.toMillis(time.nanoTime() + nanos - start);
    }

    void moveTo(long millis) {
      time.advance(Duration.ofMillis(millis - millisIn(0)));
    }

    void awaitAlarms(long... millis) {
      Await.until(
          "the alarms are " + Arrays.toString(millis),
          () ->
              Arrays.equals(
                  List.copyOf(alarms.values()).stream().mapToLong(at -> at).sorted().toArray(),
                  millis));
    }

    private void parkUntil(Object blocker, long millis) {
      alarms.put(Thread.currentThread(), millis);
      time.park(blocker);
      alarms.remove(Thread.currentThread());
    }

    @Override
    public void park(Object blocker) {
      parkUntil(blocker, NEVER);
    }

    @Override
    public void parkNanos(Object blocker, long nanos) {
      parkUntil(blocker, millisIn(nanos));
    }

    @Override
    public void unpark(Thread thread) {
      unparks.incrementAndGet();
      time.unpark(thread);
    }

    @Override
    public long nanoTime() {
      return time.nanoTime();
    }

    @Override
    public boolean maySpin() {
      return false;
    }

    @Override
    public boolean mayNap() {
      return false;
    }

    @Override
    public void spinFor(long nanos) {}
  }
}
