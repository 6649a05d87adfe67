package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.QueueKind.LINKED;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.support.TappedQueue.TAKE;
import static dev.millrace.support.TappedQueue.TIMED_POLL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** The pool shares its queue with the user, who may write to it or override its methods. */
class PoolQueueAccessTest {
  @OnEachPool
  void aTaskPutStraightIntoTheQueueWakesAWorker(ContractFixture fixture) throws Exception {
    BlockingQueue<Runnable> queue = fixture.queue(1);
    ThreadPoolExecutor pool = fixture.pool(1, 1, queue);
    pool.prestartCoreThread();
    fixture.workers().forEach(Await::parked);
    Task task = Task.empty();

    assertThat(pool.getQueue()).isSameAs(queue);
    queue.put(task);

    assertThat(task.awaitRun().thread()).isIn(fixture.workers());
  }

  @OnEachPool(except = SYNCHRONOUS)
  void tasksQueuedBeforeThePoolWasMadeRunOnceItHasAWorker(ContractFixture fixture) {
    BlockingQueue<Runnable> queue = fixture.queue(3);
    List<Task> tasks = Task.empty(3);
    queue.addAll(tasks);

    fixture.pool(1, 1, queue).prestartCoreThread();

    assertThat(tasks).allMatch(task -> task.awaitRun().runs() == 1);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aTaskTakenStraightFromTheQueueDoesNotRun(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    List<Task> tasks = executeEmpty(pool, 2);

    assertThat(pool.getQueue().poll()).isSameAs(tasks.get(0));
    busy.open();
    finish(pool);

    assertThat(tasks).extracting(Task::runs).containsExactly(0, 1);
  }

  @OnEachPool
  void workersGetTasksFromAForeignQueueOnlyByTakeAndTimedPoll(ContractFixture fixture)
      throws Exception {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());
    pool.prestartCoreThread();
    handOver(pool, Task.empty()).awaitRun();
    pool.allowCoreThreadTimeOut(true);
    handOver(pool, Task.empty()).awaitRun();
    Set<String> calls = tap.callsBy(fixture.workers().get(0));
    Await.until("the worker waits with a timeout", () -> calls.contains(TIMED_POLL));

    finish(pool);

    assertThat(calls).contains(TAKE).isSubsetOf(TAKE, TIMED_POLL, "isEmpty/0", "size/0");
  }

  @OnEachPool(over = {LINKED, SYNCHRONOUS, QueueKind.MILLRACE, QueueKind.MILLRACE_1_CELL})
  void anIdlePoolKeepsNoFinishedTaskAlive(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    List<Reference<Task>> finished = new ArrayList<>();

    // The first is given to a new thread, and the others go through the queue.
    for (int i = 0; i < 3; i++) {
      finished.add(new WeakReference<>(handOver(pool, Task.empty()).awaitRun()));
    }

    Await.collected(finished);
    assertThat(pool.getPoolSize()).isOne();
  }

  @OnEachPool(over = QueueKind.LINKED)
  void shutdownNowAsksNothingMoreOfAQueueThatDrainToEmptied(ContractFixture fixture) {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());
    fixture.occupy(pool, 1);
    Task queued = ContractFixture.handOver(pool, Task.empty());
    tap.before("toArray/1", new Planted.Fault()::raise);

    assertThat(pool.shutdownNow()).containsExactly(queued);
  }
}
