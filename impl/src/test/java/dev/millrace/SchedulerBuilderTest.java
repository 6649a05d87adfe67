package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Decorators;
import dev.millrace.policy.PoolLimits;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerBuilderTest {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void aMissingOrWrongOptionIsNamed() {
    assertThatThrownBy(() -> MillraceScheduler.builder("t").build())
        .hasMessageEndingWith("needs threads(n) and queueCapacity(n)");
    assertThatThrownBy(() -> builder(1).queueCapacity(0)).hasMessageContaining("queueCapacity");
    assertThatThrownBy(
            () -> builder(1).rejection(new ThreadPoolExecutor.CallerRunsPolicy()).build())
        .hasMessageContaining("would run a timer early");
  }

  @Test
  void aSchedulerFromAConstructorTakesNoBoundForItsPolicyCouldRunATimerEarly() {
    MillraceScheduler scheduler =
        fixture.own(new MillraceScheduler(1, new ThreadPoolExecutor.CallerRunsPolicy()));
    PoolLimits before = scheduler.limits();

    assertThatThrownBy(() -> scheduler.resize(before.withThreads(2, 2).withQueueCapacity(1)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("builder");

    assertThat(scheduler.limits()).isEqualTo(before);
    distant(scheduler);
    assertThat(distant(scheduler).isDone()).isFalse();
  }

  @Test
  void theBoundHoldsAndACancelFreesAPlace() {
    MillraceScheduler scheduler = fixture.own(builder(2).build());
    Future<?> first = distant(scheduler);
    distant(scheduler);

    assertThatThrownBy(() -> distant(scheduler))
        .hasMessageContainingAll("\"timers\"", "queueCapacity=2", "pending timers");
    first.cancel(false);
    distant(scheduler);
    assertThat(scheduler.getQueue().remainingCapacity()).isZero();
  }

  @Test
  void aPeriodicTaskGetsBackIntoAFullQueue() {
    MillraceScheduler scheduler = fixture.own(builder(1).build());
    Gate gate = fixture.gate();
    Task task = Task.of(gate::pass);
    scheduler.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
    gate.awaitArrivals(1);
    distant(scheduler);

    gate.open();

    Await.until("it goes on", () -> task.runs() > 3);
  }

  @Test
  void aTimerThatWaitsForRoomKeepsItsDeadline() throws Exception {
    MillraceScheduler scheduler =
        fixture.own(builder(1).rejection(Rejections.waitUpTo(Duration.ofHours(1))).build());
    Future<?> first = distant(scheduler);
    Call<ScheduledFuture<?>> second =
        fixture.<ScheduledFuture<?>>call(() -> distant(scheduler)).blocked();

    first.cancel(false);

    assertThat(second.result().getDelay(HOURS)).isEqualTo(23);
    Call<ScheduledFuture<?>> third =
        fixture.<ScheduledFuture<?>>call(() -> distant(scheduler)).blocked();
    scheduler.resize(scheduler.limits().withQueueCapacity(2));
    third.result().cancel(false);
    assertThat(scheduler.getQueue()).containsExactly((Runnable) second.result());
  }

  @Test
  void noPolicyRunsATimerEarly() throws Exception {
    MillraceScheduler scheduler = fixture.own(builder(1).build());
    distant(scheduler);

    for (RejectedExecutionHandler policy :
        List.of(
            Rejections.callerRuns(),
            Rejections.fallback(Runnable::run),
            Rejections.handOverTo(Runnable::run))) {
      scheduler.setRejectedExecutionHandler(policy);
      assertThatThrownBy(() -> distant(scheduler)).hasMessageContaining("not due");
      assertThat(scheduler.submit(() -> 1).get()).isEqualTo(1);
    }
  }

  @Test
  void discardOldestEndsNoPeriodicTask() {
    MillraceScheduler scheduler =
        fixture.own(builder(1).rejection(Rejections.discardOldest()).build());
    fixture.occupy(scheduler, 1);
    Future<?> once = scheduler.submit(() -> {});

    Future<?> periodic = scheduler.scheduleAtFixedRate(() -> {}, 0, 1, HOURS);
    Future<?> newer = scheduler.submit(() -> {});

    assertThat(once).isCancelled();
    assertThat(newer).isCancelled();
    assertThat(scheduler.getQueue()).containsExactly((Runnable) periodic);
  }

  @Test
  void aNextRunPassesTheBoundButNotAShutdown() throws Exception {
    MillraceScheduler scheduler = fixture.own(builder(1).build());
    Future<?> other = distant(scheduler);

    PoolFixture.get(scheduler.scheduleNextRun(() -> {}, 0, HOURS));
    Future<?> later = scheduler.scheduleNextRun(() -> {}, 1, HOURS);
    assertThat(scheduler.getQueue()).hasSize(2);
    later.cancel(false);
    assertThat(scheduler.getQueue()).containsExactly((Runnable) other);

    scheduler.shutdown();
    assertThatThrownBy(() -> scheduler.scheduleNextRun(() -> {}, 0, HOURS))
        .hasMessageContaining("shut down");
  }

  @Test
  void aSubclassIsPrestartedToo() {
    MillraceScheduler scheduler =
        fixture.own(builder(1).prestart(true).build(builder -> new MillraceScheduler(builder) {}));

    assertThat(scheduler.getPoolSize()).isEqualTo(1);
  }

  @Test
  void aDiscardLeavesNobodyHanging() throws Exception {
    MillraceScheduler scheduler =
        fixture.own(builder(1).rejection(Rejections.discardOldest()).build());
    Future<?> kept = distant(scheduler);

    assertThat(distant(scheduler).isCancelled()).isTrue();
    assertThat(fixture.call(() -> scheduler.invokeAll(List.of(() -> 1))).result())
        .allMatch(Future::isCancelled);
    assertThat(fixture.call(() -> scheduler.invokeAny(List.of(() -> 1))).failure())
        .isInstanceOf(ExecutionException.class);
    assertThat(scheduler.shutdownGracefully(Duration.ZERO).unstarted())
        .containsExactly((Runnable) kept);
    assertThat(kept).isCancelled();
  }

  @Test
  void aHandlerDecidesWhetherAFailingTaskGoesOn() {
    Planted.Fault fault = new Planted.Fault();
    Task task = Task.of(fault::raise);
    MillraceScheduler scheduler =
        fixture.own(
            builder(1)
                .onPeriodicFailure(
                    (failed, failure) -> failed == task && failure == fault && task.runs() < 3)
                .build());

    Future<?> future = scheduler.scheduleAtFixedRate(task, 0, 1, MILLISECONDS);

    assertThatThrownBy(() -> PoolFixture.get(future)).hasCause(fault);
    assertThat(task.runs()).isEqualTo(3);
  }

  @Test
  void byDefaultTheFailureIsLogged() {
    Planted.Fault fault = new Planted.Fault();
    try (LogCapture log = new LogCapture()) {
      Future<?> future =
          fixture.own(builder(1).build()).scheduleAtFixedRate(fault::raise, 0, 1, MILLISECONDS);

      assertThatThrownBy(() -> PoolFixture.get(future)).hasCause(fault);
      assertThat(log.records)
          .anyMatch(line -> line.getThrown() == fault && line.getMessage().contains("\"timers\""));
    }
  }

  @Test
  void aDecoratorCarriesContextToEveryKindOfTimer() throws Exception {
    MillraceScheduler scheduler =
        fixture.own(builder(5).decorator(Decorators.carrying(USER)).build());
    Queue<String> seen = new ConcurrentLinkedQueue<>();
    Runnable note = () -> seen.add(USER.get());
    Callable<String> failing =
        () -> {
          throw new IOException(USER.get());
        };
    USER.set("ada");
    Future<String> called = scheduler.schedule(USER::get, 1, MILLISECONDS);
    Future<String> failed = scheduler.submit(failing);
    scheduler.execute(note);
    scheduler.scheduleWithFixedDelay(note, 0, 1, MILLISECONDS);
    USER.remove();

    assertThat(PoolFixture.get(called)).isEqualTo("ada");
    assertThatThrownBy(() -> PoolFixture.get(failed))
        .cause()
        .isInstanceOf(IOException.class)
        .hasMessage("ada");
    Await.until("several runs", () -> seen.size() > 3);
    assertThat(seen).containsOnly("ada");
  }

  @Test
  void coreThreadsTimeOutButEachTimerKeepsOne() {
    MillraceScheduler scheduler =
        fixture.own(
            builder(5)
                .threads(4)
                .prestart(true)
                .coreTimeOut(true)
                .keepAlive(Duration.ofMillis(1))
                .build());

    distant(scheduler);
    distant(scheduler);

    Await.until("the others end", () -> scheduler.getPoolSize() <= 2);
    assertThat(scheduler.getPoolSize()).isEqualTo(2);
    assertThatThrownBy(() -> scheduler.resize(scheduler.limits().withThreads(1, 9)))
        .hasMessageContaining("never grows");
  }

  @Test
  void aFutureThatIsStillPendingAfterItsRunIsLeftAlone() throws Exception {
    MillraceScheduler scheduler = fixture.own(builder(1).build());
    FutureTask<Integer> async =
        new FutureTask<>(() -> 1) {
          @Override
          public void run() {}
        };

    scheduler.execute(async);
    ContractFixture.finish(scheduler);

    assertThat((Future<Integer>) async).isNotDone();
  }

  @Test
  void aPeriodicTaskThatComesBackDuringAShutdownIsNotDroppedWithoutACancel() {
    MillraceScheduler scheduler = fixture.own(builder(5).build());
    scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    Future<?> periodic = scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS);
    scheduler.remove((Runnable) periodic);
    FutureTask<Void> requeuesWhenCancelled =
        new FutureTask<>(() -> null) {
          @Override
          protected void done() {
            scheduler.getQueue().add((Runnable) periodic);
          }
        };
    scheduler.schedule(requeuesWhenCancelled, 1, DAYS);

    scheduler.shutdown();

    assertThat(requeuesWhenCancelled).isCancelled();
    assertThat(periodic)
        .matches(
            task -> task.isCancelled() || scheduler.getQueue().contains((Runnable) task),
            "cancelled or still queued");
  }

  @Test
  void aSchedulerFromAConstructorLeavesNobodyHangingEither() throws Exception {
    MillraceScheduler scheduler = fixture.own(new MillraceScheduler(1, fixture::newThread));
    fixture.occupy(scheduler, 1);
    Call<Integer> any = fixture.call(() -> scheduler.invokeAny(List.of(() -> 1)));
    Await.until("its task is queued", () -> !scheduler.getQueue().isEmpty());
    any.blocked(); // Until then it could see the shutdown, and take its task back.

    scheduler.shutdownGracefully(Duration.ZERO);
    scheduler.setRejectedExecutionHandler(Rejections.discard());

    assertThat(any.failure()).isInstanceOf(ExecutionException.class);
    assertThat(fixture.call(() -> scheduler.invokeAll(List.of(() -> 1))).result())
        .allMatch(Future::isCancelled);
  }

  @Test
  void aDecoratedTimerThatWaitedForRoomIsRemovedByItsCancel() throws Exception {
    MillraceScheduler scheduler =
        fixture.own(
            new MillraceScheduler(builder(1).rejection(Rejections.waitUpTo(Duration.ofHours(1)))) {
              @Override
              protected <V> RunnableScheduledFuture<V> decorateTask(
                  Runnable body, RunnableScheduledFuture<V> task) {
                return new ReorderedTimer<>(task, 0, 0);
              }
            });
    Future<?> first = distant(scheduler);
    Call<ScheduledFuture<?>> second =
        fixture.<ScheduledFuture<?>>call(() -> distant(scheduler)).blocked();
    first.cancel(false);

    second.result().cancel(false);

    assertThat(scheduler.getQueue()).isEmpty();
  }

  @Test
  void aDecoratedTimerThatPutsItselfOffHoldsUpNoOther() throws Exception {
    MillraceScheduler scheduler =
        fixture.own(
            new MillraceScheduler(builder(2)) {
              @Override
              protected <V> RunnableScheduledFuture<V> decorateTask(
                  Runnable body, RunnableScheduledFuture<V> task) {
                return new ReorderedTimer<>(task, 0, 1);
              }
            });
    Future<?> putOff = scheduler.schedule(() -> {}, 1, MILLISECONDS);

    assertThat(PoolFixture.get(scheduler.schedule(() -> 1, 5, MILLISECONDS))).isEqualTo(1);
    assertThat(putOff).isNotDone();
  }

  @Test
  void theTimersThatAShutdownDropsAreCancelledBeforeItTerminates() throws Exception {
    List<Future<?>> periodic = new ArrayList<>();
    AtomicBoolean allCancelled = new AtomicBoolean();
    MillraceScheduler scheduler =
        fixture.own(
            new MillraceScheduler(builder(5_000)) {
              @Override
              protected void terminated() {
                allCancelled.set(periodic.stream().allMatch(Future::isCancelled));
              }
            });
    for (int i = 0; i < 5_000; i++) {
      periodic.add(scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS));
    }

    ContractFixture.finish(scheduler);

    assertThat(allCancelled).isTrue();
  }

  private static ScheduledFuture<?> distant(ScheduledExecutorService scheduler) {
    return SchedulerFixture.distant(scheduler);
  }

  private SchedulerBuilder builder(int capacity) {
    return MillraceScheduler.builder("timers")
        .threads(1)
        .queueCapacity(capacity)
        .threadFactory(fixture::newThread);
  }
}
