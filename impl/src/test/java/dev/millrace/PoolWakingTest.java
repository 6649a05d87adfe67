package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.support.TappedQueue.TIMED_POLL;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Action;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** No task waits in the queue while a worker could be running it. */
class PoolWakingTest {
  private static final int ROUNDS = 100;

  @OnEachPool
  void tasksThatMeetAtABarrierAllGetAWorker(ContractFixture fixture) {
    int parties = 4;
    ThreadPoolExecutor pool = prestarted(fixture, parties);
    CyclicBarrier barrier = new CyclicBarrier(parties);

    for (int round = 0; round < ROUNDS; round++) {
      List<Task> tasks = Stream.generate(() -> Task.of(barrier::await)).limit(parties).toList();
      tasks.forEach(task -> handOver(pool, task));
      tasks.forEach(Task::awaitRun);
    }

    assertThat(barrier.isBroken()).isFalse();
  }

  @OnEachPool
  void aParentsChildRunsOnTheIdleWorker(ContractFixture fixture) {
    ThreadPoolExecutor pool = prestarted(fixture, 2);

    for (int round = 0; round < ROUNDS; round++) {
      Task child = Task.empty();
      Task parent = handOver(pool, Task.of(() -> handOver(pool, child).awaitRun()));

      assertThat(parent.awaitRun().thread()).isNotSameAs(child.thread());
    }
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aWorkerHoldsNoTaskButTheOneItRuns(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate first = fixture.occupy(pool, 1);
    Gate second = fixture.gate();
    pool.execute(Task.of(second::pass));
    List<Task> behind = executeEmpty(pool, 10);

    first.open();
    second.awaitArrivals(1);

    assertThat(pool.getQueue()).containsExactlyInAnyOrderElementsOf(behind);
  }

  @OnEachPool
  void idleCoreWorkersSleepWithoutATimeout(ContractFixture fixture) {
    ThreadPoolExecutor pool = prestarted(fixture, 3);

    handOver(pool, Task.empty()).awaitRun();

    for (Thread worker : fixture.workers()) {
      Await.until("the worker sleeps", () -> worker.getState() == Thread.State.WAITING);
    }
  }

  @OnEachPool
  void aParkPermitLeftByATaskLosesNoLaterTask(ContractFixture fixture) {
    runInTurn(prestarted(fixture, 2), () -> LockSupport.unpark(Thread.currentThread()));
  }

  @OnEachPool
  void aParkPermitConsumedByATaskLosesNoLaterTask(ContractFixture fixture) {
    runInTurn(prestarted(fixture, 2), () -> LockSupport.parkNanos(1));
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aTaskQueuedAsTheLastWorkerExpiresStillRuns(ContractFixture fixture) {
    assertThat(queueAsAWorkerExpires(fixture, 0).awaitRun().runs()).isOne();
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aTaskQueuedAsACoreWorkerExpiresDoesNotWaitForABlockedOne(ContractFixture fixture) {
    assertThat(queueAsAWorkerExpires(fixture, 1).awaitRun().runs()).isOne();
  }

  @OnEachPool(except = SYNCHRONOUS)
  void tasksThatRaceTheLastWorkersExpiryAllRun(ContractFixture fixture) {
    runInTurn(expiring(fixture.pool(1, 1)), () -> {});
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void tasksThatRaceExpiryBesideABlockedWorkerAllRun(ContractFixture fixture) {
    ThreadPoolExecutor pool = expiring(fixture.pool(2, 2));
    fixture.occupy(pool, 1);

    runInTurn(pool, () -> {});
  }

  /** Queues a task after the only free worker's wait has timed out, and before it has left. */
  private static Task queueAsAWorkerExpires(ContractFixture fixture, int blockedWorkers) {
    TappedQueue tap = fixture.tappedQueue();
    int size = blockedWorkers + 1;
    ThreadPoolExecutor pool = expiring(fixture.pool(size, size, tap.queue()));
    fixture.occupy(pool, blockedWorkers);
    Gate timedOut = fixture.gate();
    tap.after(TIMED_POLL, timedOut::pass);
    pool.prestartCoreThread();
    timedOut.awaitArrivals(1);

    Task task = handOver(pool, Task.empty());
    assertThat(pool.getQueue()).containsExactly(task);
    timedOut.open();
    return task;
  }

  /** Submits each task only when the one before has run, so that none can rescue another. */
  private static void runInTurn(ThreadPoolExecutor pool, Action body) {
    for (int round = 0; round < ROUNDS; round++) {
      assertThat(handOver(pool, Task.of(body)).awaitRun().runs()).isOne();
    }
  }

  /** Has idle workers leave after about as long as the test takes to submit its next task. */
  private static ThreadPoolExecutor expiring(ThreadPoolExecutor pool) {
    pool.setKeepAliveTime(20, MICROSECONDS);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static ThreadPoolExecutor prestarted(ContractFixture fixture, int size) {
    ThreadPoolExecutor pool = fixture.pool(size, size);
    pool.prestartAllCoreThreads();
    return pool;
  }
}
