package dev.millrace;

import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.Rig.executeEmpty;
import static dev.millrace.Rig.handOver;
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
  void tasksThatMeetAtABarrierAllGetAWorker(Rig rig) {
    int parties = 4;
    ThreadPoolExecutor pool = prestarted(rig, parties);
    CyclicBarrier barrier = new CyclicBarrier(parties);

    for (int round = 0; round < ROUNDS; round++) {
      List<Task> tasks = Stream.generate(() -> Task.of(barrier::await)).limit(parties).toList();
      tasks.forEach(task -> handOver(pool, task));
      tasks.forEach(Task::awaitRun);
    }

    assertThat(barrier.isBroken()).isFalse();
  }

  @OnEachPool
  void aParentsChildRunsOnTheIdleWorker(Rig rig) {
    ThreadPoolExecutor pool = prestarted(rig, 2);

    for (int round = 0; round < ROUNDS; round++) {
      Task child = Task.empty();
      Task parent = handOver(pool, Task.of(() -> handOver(pool, child).awaitRun()));

      assertThat(parent.awaitRun().thread()).isNotSameAs(child.thread());
    }
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aWorkerHoldsNoTaskButTheOneItRuns(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    Gate first = rig.occupy(pool, 1);
    Gate second = rig.gate();
    pool.execute(Task.of(second::pass));
    List<Task> behind = executeEmpty(pool, 10);

    first.open();
    second.awaitArrivals(1);

    assertThat(pool.getQueue()).containsExactlyInAnyOrderElementsOf(behind);
  }

  @OnEachPool
  void idleCoreWorkersSleepWithoutATimeout(Rig rig) {
    ThreadPoolExecutor pool = prestarted(rig, 3);

    handOver(pool, Task.empty()).awaitRun();

    for (Thread worker : rig.workers()) {
      Await.until("the worker sleeps", () -> worker.getState() == Thread.State.WAITING);
    }
  }

  @OnEachPool
  void aParkPermitLeftByATaskLosesNoLaterTask(Rig rig) {
    runInTurn(prestarted(rig, 2), () -> LockSupport.unpark(Thread.currentThread()));
  }

  @OnEachPool
  void aParkPermitConsumedByATaskLosesNoLaterTask(Rig rig) {
    runInTurn(prestarted(rig, 2), () -> LockSupport.parkNanos(1));
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aTaskQueuedAsTheLastWorkerExpiresStillRuns(Rig rig) {
    assertThat(queueAsAWorkerExpires(rig, 0).awaitRun().runs()).isOne();
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aTaskQueuedAsACoreWorkerExpiresDoesNotWaitForABlockedOne(Rig rig) {
    assertThat(queueAsAWorkerExpires(rig, 1).awaitRun().runs()).isOne();
  }

  @OnEachPool(except = SYNCHRONOUS)
  void tasksThatRaceTheLastWorkersExpiryAllRun(Rig rig) {
    runInTurn(expiring(rig.pool(1, 1)), () -> {});
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void tasksThatRaceExpiryBesideABlockedWorkerAllRun(Rig rig) {
    ThreadPoolExecutor pool = expiring(rig.pool(2, 2));
    rig.occupy(pool, 1);

    runInTurn(pool, () -> {});
  }

  /** Queues a task after the only free worker's wait has timed out, and before it has left. */
  private static Task queueAsAWorkerExpires(Rig rig, int blockedWorkers) {
    TappedQueue tap = rig.tappedQueue();
    int size = blockedWorkers + 1;
    ThreadPoolExecutor pool = expiring(rig.pool(size, size, tap.queue()));
    rig.occupy(pool, blockedWorkers);
    Gate timedOut = rig.gate();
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

  private static ThreadPoolExecutor prestarted(Rig rig, int size) {
    ThreadPoolExecutor pool = rig.pool(size, size);
    pool.prestartAllCoreThreads();
    return pool;
  }
}
