package dev.millrace;

import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;

/** The hooks around a task, and what becomes of a worker when a task or a hook throws. */
class PoolHooksTest {
  private final Planted.Fault fault = new Planted.Fault();
  private final List<Object> seen = new CopyOnWriteArrayList<>();

  @OnEachPool
  void hooksSurroundTheTaskOnItsThread(ContractFixture fixture) throws Exception {
    fixture.hooks.beforeExecute = (thread, task) -> record("before", task, thread);
    fixture.hooks.afterExecute = (task, failure) -> record("after", task, failure);
    ThreadPoolExecutor pool = fixture.pool(1, 1);

    Task task = handOver(pool, Task.of(() -> record("run")));
    finish(pool);

    Thread worker = task.thread();
    assertThat(seen)
        .containsExactly(
            "before", task, worker, worker, "run", worker, "after", task, null, worker);
  }

  @OnEachPool
  void afterExecuteIsGivenWhatTheTaskThrew(ContractFixture fixture) throws Exception {
    fixture.hooks.afterExecute = (task, failure) -> seen.add(failure);
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    Error error = new Planted.NoMoreThreads();

    pool.execute(Task.of(fault::raise));
    pool.execute(
        Task.of(
            () -> {
              throw error;
            }));
    finish(pool);

    assertThat(seen).containsExactlyInAnyOrder(fault, error);
  }

  @OnEachPool
  void aWorkerKilledByItsTaskIsReplaced(ContractFixture fixture) throws Exception {
    assertKillsTheWorkerOnly(fixture, Task.of(fault::raise));
  }

  @OnEachPool
  void aWorkerKilledByBeforeExecuteSkipsTheTaskAndIsReplaced(ContractFixture fixture)
      throws Exception {
    Task victim = Task.empty();
    fixture.hooks.beforeExecute = (thread, task) -> raiseFor(victim, task);
    fixture.hooks.afterExecute = (task, failure) -> seen.add(task);

    assertKillsTheWorkerOnly(fixture, victim);

    assertThat(victim.runs()).isZero();
    assertThat(seen).hasSize(1).doesNotContain(victim);
  }

  @OnEachPool
  void aWorkerKilledByAfterExecuteIsReplaced(ContractFixture fixture) throws Exception {
    Task victim = Task.empty();
    fixture.hooks.afterExecute = (task, failure) -> raiseFor(victim, task);

    assertKillsTheWorkerOnly(fixture, victim);

    assertThat(victim.runs()).isOne();
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void afterExecuteIsCalledOnceEvenWhenItThrows(ContractFixture fixture) throws Exception {
    fixture.hooks.afterExecute =
        (task, failure) -> {
          seen.add(task);
          fault.raise();
        };
    ThreadPoolExecutor pool = fixture.pool(1, 1);

    Task task = handOver(pool, Task.empty());
    finish(pool);

    assertThat(seen).containsExactly(task);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aWorkerKilledAfterShutdownIsReplacedToFinishTheQueue(ContractFixture fixture)
      throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate gate = fixture.gate();
    pool.execute(Task.failingAfter(gate, fault));
    Task queued = handOver(pool, Task.empty());

    pool.shutdown();
    gate.open();
    Await.termination(pool);

    assertThat(queued.runs()).isOne();
  }

  @OnEachPool
  void countsDoNotDriftAsWorkersAreKilled(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(2, 2);

    for (int i = 0; i < 30; i++) {
      handOver(pool, Task.of(fault::raise));
    }
    Await.until("every failure is reported", () -> fixture.uncaught().size() == 30);

    assertThat(pool.getCompletedTaskCount()).isEqualTo(30);
    fixture.occupy(pool, 2).open();
    finish(pool);
    assertThat(pool.getTaskCount()).isEqualTo(32);
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void theReportedSizeNeverPassesMaxAsWorkersAreReplaced(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(2, 2, fixture.queue(1));
    pool.setKeepAliveTime(1, NANOSECONDS);
    pool.allowCoreThreadTimeOut(true);

    fixture.race(
        3,
        () -> {
          for (int i = 0; i < 50; i++) {
            handOver(pool, i % 2 == 0 ? Task.empty() : Task.of(fault::raise));
            assertThat(pool.getPoolSize()).isLessThanOrEqualTo(2);
          }
        });
    finish(pool);

    assertThat(pool.getLargestPoolSize()).isLessThanOrEqualTo(2);
  }

  private void assertKillsTheWorkerOnly(ContractFixture fixture, Task victim)
      throws InterruptedException {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    pool.execute(victim);

    fixture.awaitUncaught(fault);
    Await.ended(fixture.workers().get(0));
    assertThat(pool.getPoolSize()).isOne();
    assertThat(handOver(pool, Task.empty()).awaitRun().thread()).isSameAs(fixture.workers().get(1));
    finish(pool);
    assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    assertThat(fixture.uncaught()).containsExactly(fault);
  }

  private void raiseFor(Task victim, Runnable task) {
    if (victim.equals(task)) {
      fault.raise();
    }
  }

  /** Records the values, followed by the current thread. */
  private void record(Object... values) {
    Collections.addAll(seen, values);
    seen.add(Thread.currentThread());
  }
}
