package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Engine;
import dev.millrace.engine.admission.QueueConfig;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.engine.worker.TaskRunner;
import dev.millrace.queue.Sleeper;
import dev.millrace.support.Await;
import dev.millrace.support.ManualClock;
import dev.millrace.support.ObjectGraph;
import dev.millrace.support.Task;
import dev.millrace.timer.ScheduledTask;
import dev.millrace.timer.TimerOwner;
import dev.millrace.timer.TimerPolicies;
import dev.millrace.timer.TimerQueue;
import dev.millrace.timer.TimerWorkQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What only a clock in the test's hands can show. */
@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerClockTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final ManualClock clock = new ManualClock();
  private MillraceScheduler scheduler = build(MillraceScheduler.builder("test"));

  @Test
  void aTimerFiresAtItsDeadlineAndNotANanosecondBefore() throws Exception {
    ScheduledFuture<Integer> timer = scheduler.schedule(() -> 1, 10, SECONDS);

    advance(Duration.ofSeconds(10).minusNanos(1));
    assertThat((Future<Integer>) timer).isNotDone();
    assertThat(timer.getDelay(NANOSECONDS)).isEqualTo(1);

    advance(Duration.ofNanos(1));
    assertThat((Future<Integer>) timer).isDone();
  }

  @Test
  void timersFireByDeadlineAndThenInOrderWhateverIsCancelled() throws Exception {
    SplittableRandom random = new SplittableRandom(1);
    List<List<Integer>> fired = new ArrayList<>();
    Map<List<Integer>, Future<?>> pending = new LinkedHashMap<>();
    for (int i = 0; i < 5_000; i++) {
      List<Integer> key = List.of(1 + random.nextInt(20), i);
      pending.put(key, scheduler.schedule(() -> fired.add(key), key.get(0), SECONDS));
    }
    pending.values().removeIf(future -> random.nextInt(5) < 3 && future.cancel(false));
    assertThat(scheduler.getQueue()).hasSameSizeAs(pending.keySet());

    advance(Duration.ofSeconds(20));

    assertThat(fired)
        .isEqualTo(
            pending.keySet().stream().sorted(Comparator.comparing(key -> key.get(0))).toList());
  }

  @Test
  void aFixedRateCatchesUpAndAFixedDelayDoesNot() throws Exception {
    Task rate = Task.empty();
    Task delay = Task.empty();
    ScheduledFuture<?> byRate = scheduler.scheduleAtFixedRate(rate, 1, 2, SECONDS);
    ScheduledFuture<?> byDelay = scheduler.scheduleWithFixedDelay(delay, 1, 2, SECONDS);

    advance(Duration.ofSeconds(10));

    assertThat(List.of(rate.runs(), delay.runs())).containsExactly(5, 1);
    assertThat(List.of(byRate.getDelay(SECONDS), byDelay.getDelay(SECONDS)))
        .containsExactly(1L, 2L);
  }

  @Test
  void aFixedRateThatSkipsMissedRunsRunsOnceAndKeepsItsRhythm() throws Exception {
    scheduler = build(MillraceScheduler.builder("test").skipMissedRuns());
    Task rate = Task.empty();
    ScheduledFuture<?> byRate = scheduler.scheduleAtFixedRate(rate, 1, 2, SECONDS);

    advance(Duration.ofSeconds(10));
    assertThat(List.of(rate.runs(), byRate.getDelay(SECONDS))).isEqualTo(List.of(1, 1L));

    advance(Duration.ofSeconds(1));
    assertThat(List.of(rate.runs(), byRate.getDelay(SECONDS))).isEqualTo(List.of(2, 2L));
  }

  @Test
  void aRunThatOutlastsManyPeriodsIsFollowedByOne() throws Exception {
    scheduler = build(MillraceScheduler.builder("test").skipMissedRuns());
    AtomicInteger runs = new AtomicInteger();
    ScheduledFuture<?> byRate =
        scheduler.scheduleAtFixedRate(
            () -> clock.advance(Duration.ofSeconds(runs.incrementAndGet() == 1 ? 9 : 0)),
            0,
            2,
            SECONDS);

    advance(Duration.ZERO);

    assertThat(List.of(runs.get(), byRate.getDelay(SECONDS))).isEqualTo(List.of(2, 1L));
  }

  @Test
  void aWorkerThatMustStayForATimerSleepsWhateverItsKeepAlive() throws Exception {
    Thread worker = PoolFixture.get(scheduler.submit(Thread::currentThread));
    SchedulerFixture.distant(scheduler);

    scheduler.resize(scheduler.limits().withThreads(0, 1).withKeepAlive(Duration.ZERO));

    for (int look = 0; look < 100; look++) {
      Await.until("it sleeps", () -> LockSupport.getBlocker(worker) instanceof Sleeper);
    }
    assertThat(scheduler.getPoolSize()).isEqualTo(1);
  }

  @Test
  void cancelledTimersDoNotPileUp() {
    TimerQueue timers = new TimerQueue(10, clock);
    Engine engine =
        new Engine(
            new ThreadLimits(0, 1, 0, false),
            QueueConfig.queueOnly(new TimerWorkQueue(timers)),
            new TaskRunner(null, false, null, null, false, null, null),
            false);
    TimerOwner owner = new TimerPolicies(timers, engine, null, null, true);
    ScheduledTask<?> first = new ScheduledTask<>(() -> 1, owner, 1);
    timers.offer(first.entryAs(first));
    long before = ObjectGraph.weight(timers);

    for (int i = 0; i < 100_000; i++) {
      ScheduledTask<Integer> task = new ScheduledTask<>(() -> 1, owner, 2);
      assertThat(timers.offer(task.entryAs(task))).isTrue();
      task.cancel(false);
    }

    assertThat(ObjectGraph.weight(timers)).isLessThan(before + 200);
  }

  /** Returns once the one worker has run all that is then due. */
  private void advance(Duration time) throws Exception {
    clock.advance(time);
    // Twice: a run that is due at this very moment may be queued behind the first.
    PoolFixture.get(scheduler.submit(() -> {}));
    PoolFixture.get(scheduler.submit(() -> {}));
  }

  private MillraceScheduler build(SchedulerBuilder builder) {
    builder.threads(1).queueCapacity(10_000).threadFactory(fixture::newThread);
    builder.parking = clock;
    return fixture.own(builder.build());
  }
}
