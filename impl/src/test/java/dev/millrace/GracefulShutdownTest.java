package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GracefulShutdownTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final MillraceExecutor pool =
      fixture.build(fixture.builder(1, 1, 10).decorator(task -> () -> task.run()));

  @Test
  void tasksThatEndInTimeAreLeftAlone() throws Exception {
    Gate gate = fixture.occupy(pool, 1);
    Task queued = ContractFixture.executeEmpty(pool, 1).get(0);
    Call<ShutdownResult> call =
        fixture.call(() -> pool.shutdownGracefully(Duration.ofHours(1))).blocked();
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();

    gate.open();

    assertThat(call.result().terminated()).isTrue();
    assertThat(call.result().interrupted()).isFalse();
    assertThat(call.result()).hasToString("Terminated, unstarted tasks = 0");
    assertThat(call.result().unstarted()).isEmpty();
    assertThat(queued.runs()).isEqualTo(1);
    assertThat(queued.endedInterrupted()).isFalse();
  }

  @Test
  void whenTheTimeIsUpItInterruptsAndCancels() throws Exception {
    Future<?> running = pool.submit(() -> new CountDownLatch(1).await(1, HOURS));
    Future<?> future = pool.submit(() -> {});
    Task plain = ContractFixture.executeEmpty(pool, 1).get(0);
    Call<Integer> any = fixture.call(() -> pool.invokeAny(List.of(() -> 1)));
    Await.until("three are queued", () -> pool.getQueue().size() == 3);
    any.blocked(); // Until then it could see the shutdown, and take its task back.

    ShutdownResult result = pool.shutdownGracefully(Duration.ofMillis(1));

    assertThat(result.unstarted()).hasSize(3).startsWith((Runnable) future, plain);
    assertThat(result.interrupted()).isTrue();
    assertThat(result.toString()).endsWith("running tasks were interrupted");
    assertThat(future).isCancelled();
    assertThat(any.failure()).isInstanceOf(ExecutionException.class);
    assertThatThrownBy(() -> PoolFixture.get(running))
        .hasCauseInstanceOf(InterruptedException.class);
  }

  @Test
  void itSaysSoIfATaskIgnoresItsInterrupt() {
    fixture.occupy(pool, 1);

    assertThat(pool.shutdownGracefully(Duration.ZERO).terminated()).isFalse();
  }

  @Test
  void anInterruptedCallerStopsThePoolAtOnceAndStaysInterrupted() {
    fixture.occupy(pool, 1);
    Future<?> future = pool.submit(() -> {});
    Thread.currentThread().interrupt();

    pool.shutdownGracefully(Duration.ofHours(1));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(future).isCancelled();
  }

  @Test
  void idleWorkersAreNotInterruptedTasks() {
    pool.prestartAllCoreThreads();

    assertThat(pool.shutdownGracefully(Duration.ZERO).interrupted()).isFalse();
  }

  @Test
  void aTaskOfThePoolWaitsForTheOtherWorkersAlone() throws Exception {
    MillraceExecutor two = fixture.build(fixture.builder(2, 2, 10));
    Gate other = fixture.occupy(two, 1);
    Gate start = fixture.gate();
    Future<ShutdownResult> closer = closeFromWithin(two, start, Duration.ofHours(1));
    Task queued = ContractFixture.executeEmpty(two, 1).get(0);
    start.open();
    Await.until("it has shut down", two::isShutdown);
    assertThat(closer).isNotDone();

    other.open();

    assertThat(PoolFixture.get(closer)).hasToString("Still running, unstarted tasks = 0");
    assertThat(queued.runs()).isEqualTo(1);
    Await.termination(two);
  }

  @Test
  void anErrorFromOneCancelStrandsNoOtherFuture() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 2));
    Gate busy = fixture.occupy(pool, 1);
    pool.execute(
        new FutureTask<>(() -> 1) {
          @Override
          protected void done() {
            busy.open();
            throw new NoClassDefFoundError();
          }
        });
    Future<?> next = pool.submit(Task.empty());

    Callable<ShutdownResult> shutdown =
        () -> {
          Thread.currentThread()
              .setUncaughtExceptionHandler((thread, e) -> new Planted.Fault().raise());
          return pool.shutdownGracefully(Duration.ZERO);
        };

    assertThat(fixture.call(shutdown).result().unstarted()).hasSize(2);
    assertThat(next).isCancelled();
  }

  @Test
  void theOnlyWorkerCancelsTheQueuedTasksAtOnce() throws Exception {
    Gate start = fixture.gate();
    Future<ShutdownResult> closer = closeFromWithin(pool, start, Duration.ofHours(1));
    Future<?> queued = pool.submit(() -> {});

    start.open();

    assertThat(PoolFixture.get(closer).unstarted()).containsExactly((Runnable) queued);
    assertThat(PoolFixture.get(closer).interrupted()).isFalse();
    assertThat(queued).isCancelled();
    Await.termination(pool);
  }

  @Test
  void aTaskOfThePoolInterruptsTheOthersButNotItself() throws Exception {
    MillraceExecutor two = fixture.build(fixture.builder(2, 2, 10));
    Future<?> other = two.submit(() -> new CountDownLatch(1).await(1, HOURS));
    Gate start = fixture.gate();
    Future<ShutdownResult> closer = closeFromWithin(two, start, Duration.ofMillis(1));

    start.open();

    assertThat(PoolFixture.get(closer).interrupted()).isTrue();
    assertThatThrownBy(() -> PoolFixture.get(other)).hasCauseInstanceOf(InterruptedException.class);
  }

  @Test
  void twoTasksThatBothShutItDownDoNotWaitForEachOther() throws Exception {
    MillraceExecutor two = fixture.build(fixture.builder(2, 2, 10));
    Gate start = fixture.gate();
    Future<ShutdownResult> first = closeFromWithin(two, start, Duration.ofHours(1));
    Future<ShutdownResult> second = closeFromWithin(two, start, Duration.ofHours(1));

    start.open();

    assertThat(PoolFixture.get(first).interrupted()).isFalse();
    assertThat(PoolFixture.get(second).interrupted()).isFalse();
    Await.termination(two);
  }

  @Test
  void theTerminatedHookDoesNotWaitForItself() throws Exception {
    MillraceExecutor hooked =
        fixture.own(
            new MillraceExecutor(fixture.builder(1, 1, 1)) {
              @Override
              protected void terminated() {
                shutdownGracefully(Duration.ofHours(1));
              }
            });

    fixture.start(hooked::shutdown).result();

    assertThat(hooked.isTerminated()).isTrue();
  }

  /** Submits a task that shuts its own pool down, and fails if that interrupts it. */
  private static Future<ShutdownResult> closeFromWithin(
      MillraceExecutor pool, Gate start, Duration limit) {
    return pool.submit(
        () -> {
          start.pass();
          ShutdownResult result = pool.shutdownGracefully(limit);
          assertThat(Thread.currentThread().isInterrupted()).isFalse();
          return result;
        });
  }
}
