package dev.millrace;

import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.Rig.finish;
import static dev.millrace.Rig.handOver;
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
  void hooksSurroundTheTaskOnItsThread(Rig rig) throws Exception {
    rig.hooks.beforeExecute = (thread, task) -> record("before", task, thread);
    rig.hooks.afterExecute = (task, failure) -> record("after", task, failure);
    ThreadPoolExecutor pool = rig.pool(1, 1);

    Task task = handOver(pool, Task.of(() -> record("run")));
    finish(pool);

    Thread worker = task.thread();
    assertThat(seen)
        .containsExactly(
            "before", task, worker, worker, "run", worker, "after", task, null, worker);
  }

  @OnEachPool
  void afterExecuteIsGivenWhatTheTaskThrew(Rig rig) throws Exception {
    rig.hooks.afterExecute = (task, failure) -> seen.add(failure);
    ThreadPoolExecutor pool = rig.pool(2, 2);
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
  void aWorkerKilledByItsTaskIsReplaced(Rig rig) throws Exception {
    assertKillsTheWorkerOnly(rig, Task.of(fault::raise));
  }

  @OnEachPool
  void aWorkerKilledByBeforeExecuteSkipsTheTaskAndIsReplaced(Rig rig) throws Exception {
    Task victim = Task.empty();
    rig.hooks.beforeExecute = (thread, task) -> raiseFor(victim, task);
    rig.hooks.afterExecute = (task, failure) -> seen.add(task);

    assertKillsTheWorkerOnly(rig, victim);

    assertThat(victim.runs()).isZero();
    assertThat(seen).hasSize(1).doesNotContain(victim);
  }

  @OnEachPool
  void aWorkerKilledByAfterExecuteIsReplaced(Rig rig) throws Exception {
    Task victim = Task.empty();
    rig.hooks.afterExecute = (task, failure) -> raiseFor(victim, task);

    assertKillsTheWorkerOnly(rig, victim);

    assertThat(victim.runs()).isOne();
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void afterExecuteIsCalledOnceEvenWhenItThrows(Rig rig) throws Exception {
    rig.hooks.afterExecute =
        (task, failure) -> {
          seen.add(task);
          fault.raise();
        };
    ThreadPoolExecutor pool = rig.pool(1, 1);

    Task task = handOver(pool, Task.empty());
    finish(pool);

    assertThat(seen).containsExactly(task);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aWorkerKilledAfterShutdownIsReplacedToFinishTheQueue(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    Gate gate = rig.gate();
    pool.execute(Task.failingAfter(gate, fault));
    Task queued = handOver(pool, Task.empty());

    pool.shutdown();
    gate.open();
    Await.termination(pool);

    assertThat(queued.runs()).isOne();
  }

  @OnEachPool
  void countsDoNotDriftAsWorkersAreKilled(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(2, 2);

    for (int i = 0; i < 30; i++) {
      handOver(pool, Task.of(fault::raise));
    }
    Await.until("every failure is reported", () -> rig.uncaught().size() == 30);

    assertThat(pool.getCompletedTaskCount()).isEqualTo(30);
    rig.occupy(pool, 2).open();
    finish(pool);
    assertThat(pool.getTaskCount()).isEqualTo(32);
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void theReportedSizeNeverPassesMaxAsWorkersAreReplaced(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(2, 2, rig.queue(1));
    pool.setKeepAliveTime(1, NANOSECONDS);
    pool.allowCoreThreadTimeOut(true);

    rig.race(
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

  private void assertKillsTheWorkerOnly(Rig rig, Task victim) throws InterruptedException {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    pool.execute(victim);

    rig.awaitUncaught(fault);
    Await.ended(rig.workers().get(0));
    assertThat(pool.getPoolSize()).isOne();
    assertThat(handOver(pool, Task.empty()).awaitRun().thread()).isSameAs(rig.workers().get(1));
    finish(pool);
    assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    assertThat(rig.uncaught()).containsExactly(fault);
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
