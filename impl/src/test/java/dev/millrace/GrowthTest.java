package dev.millrace;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Growth;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GrowthTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void theDefaultQueuesBeforeItGrows() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 4, 2));
    fixture.occupy(pool, 1);

    ContractFixture.executeEmpty(pool, 2);

    assertThat(pool.getPoolSize()).isEqualTo(1);
    assertThat(pool.getQueue()).hasSize(2);
  }

  @Test
  void threadsFirstGrowsThenQueuesThenRejects() {
    MillraceExecutor pool = threadsFirst(1, 4, 2);
    Gate gate = fixture.occupy(pool, 4);

    List<Task> queued = ContractFixture.executeEmpty(pool, 2);

    assertThat(pool.getQueue()).containsExactlyElementsOf(queued);
    assertThat(pool.getQueue().remainingCapacity()).isZero();
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    gate.open();
    queued.forEach(Task::awaitRun);
    assertThat(pool.getLargestPoolSize()).isEqualTo(4);
  }

  @Test
  void threadsFirstStartsNoThreadBesideAnIdleOne() throws Exception {
    MillraceExecutor pool = threadsFirst(4, 8, 2);

    for (int i = 0; i < 2_000; i++) {
      PoolFixture.get(pool.submit(() -> {}));
    }

    assertThat(pool.getLargestPoolSize()).isEqualTo(1);
  }

  @Test
  void racingSubmittersLeaveNoTaskQueuedBelowTheMaximum() throws Exception {
    for (int round = 0; round < 50; round++) {
      MillraceExecutor pool =
          fixture.build(fixture.builder(1, 6, 100).growth(Growth.THREADS_FIRST).prestart(true));
      Gate gate = fixture.gate();

      fixture.race(6, () -> pool.execute(gate::pass));

      gate.awaitArrivals(6);
      gate.open();
      ContractFixture.finish(pool);
    }
  }

  @Test
  void threadsFirstShrinksWhileALightLoadGoesOn() {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 8, 10)
                .growth(Growth.THREADS_FIRST)
                .keepAlive(Duration.ofMillis(100)));
    fixture.occupy(pool, 8).open();

    Await.until(
        "the pool is back at its core size",
        () -> {
          Task task = Task.empty();
          ContractFixture.handOver(pool, task).awaitRun();
          Await.until(
              "the worker is free",
              () ->
                  pool.getActiveCount() == 0 && task.thread().getState() != Thread.State.RUNNABLE);
          return pool.getPoolSize() == 1;
        });
  }

  @ParameterizedTest
  @EnumSource(Growth.class)
  void aHandOffQueuesNothing(Growth growth) {
    MillraceExecutor pool = fixture.build(fixture.builder(0, 2, 0).growth(growth));
    fixture.occupy(pool, 2);

    assertThatThrownBy(() -> pool.execute(Task.empty())).hasMessageContaining("no thread is idle");
    assertThat(pool.getQueue()).isEmpty();
    assertThat(pool.getQueue().remainingCapacity()).isZero();
  }

  @Test
  void aHandOffAcceptsASubmitOnceTheGetBeforeItHasReturned() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(0, 1, 0));

    for (int i = 0; i < 5_000; i++) {
      assertThat(PoolFixture.get(pool.submit(() -> 1))).isEqualTo(1);
      assertThat(pool.<Integer>invokeAny(List.of(() -> 2), 1, MINUTES)).isEqualTo(2);
      assertThatThrownBy(pool.submit(new Planted.Fault()::raise)::get)
          .hasCauseInstanceOf(Planted.Fault.class);
    }
  }

  @Test
  void everyWayOutOfTheQueueFreesItsPlace() {
    MillraceExecutor pool = threadsFirst(1, 1, 1);
    fixture.occupy(pool, 1);
    BlockingQueue<Runnable> queue = pool.getQueue();
    List<Consumer<Task>> ways =
        List.of(
            pool::remove,
            task -> queue.poll(),
            task -> queue.clear(),
            task -> queue.drainTo(new ArrayList<>()),
            task -> queue.removeIf(task::equals),
            task -> {
              Iterator<Runnable> all = queue.iterator();
              all.next();
              all.remove();
            });

    for (Consumer<Task> way : ways) {
      Task task = Task.empty();
      pool.execute(task);
      assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
      way.accept(task);
    }
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isTrue();
  }

  @Test
  void aThreadThatFailsToStartCostsNoPlace() {
    MillraceExecutor pool =
        fixture.build(fixture.builder(0, 1, 0).threadFactory(ThreadFailure.throwing()));
    assertThatThrownBy(() -> pool.execute(Task.empty())).isInstanceOf(Planted.Fault.class);
    pool.setThreadFactory(ThreadFailure.returningNull());
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();

    pool.setThreadFactory(fixture::newThread);

    ContractFixture.executeEmpty(pool, 1).get(0).awaitRun();
  }

  private MillraceExecutor threadsFirst(int core, int max, int capacity) {
    return fixture.build(fixture.builder(core, max, capacity).growth(Growth.THREADS_FIRST));
  }

  @Test
  void aHookThatWaitsForATaskOfItsOwnGetsAnotherThread() throws Exception {
    Task followUp = Task.empty();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(fixture.builder(0, 2, 0)) {
              @Override
              protected void afterExecute(Runnable task, Throwable failure) {
                if (task instanceof Future<?>) {
                  execute(followUp);
                  followUp.awaitRun();
                }
              }
            });

    PoolFixture.get(pool.submit(() -> {}));

    followUp.awaitRun();
    Await.until("both have ended", () -> pool.getCompletedTaskCount() == 2);
    fixture.occupy(pool, 2);
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
  }
}
