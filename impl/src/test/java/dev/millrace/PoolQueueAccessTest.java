package dev.millrace;

import static dev.millrace.QueueKind.LINKED;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.Rig.executeEmpty;
import static dev.millrace.Rig.finish;
import static dev.millrace.Rig.handOver;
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
  void aTaskPutStraightIntoTheQueueWakesAWorker(Rig rig) throws Exception {
    BlockingQueue<Runnable> queue = rig.queue(1);
    ThreadPoolExecutor pool = rig.pool(1, 1, queue);
    pool.prestartCoreThread();
    rig.workers().forEach(Await::parked);
    Task task = Task.empty();

    assertThat(pool.getQueue()).isSameAs(queue);
    queue.put(task);

    assertThat(task.awaitRun().thread()).isIn(rig.workers());
  }

  @OnEachPool(except = SYNCHRONOUS)
  void tasksQueuedBeforeThePoolWasMadeRunOnceItHasAWorker(Rig rig) {
    BlockingQueue<Runnable> queue = rig.queue(3);
    List<Task> tasks = Task.empty(3);
    queue.addAll(tasks);

    rig.pool(1, 1, queue).prestartCoreThread();

    assertThat(tasks).allMatch(task -> task.awaitRun().runs() == 1);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aTaskTakenStraightFromTheQueueDoesNotRun(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    Gate busy = rig.occupy(pool, 1);
    List<Task> tasks = executeEmpty(pool, 2);

    assertThat(pool.getQueue().poll()).isSameAs(tasks.get(0));
    busy.open();
    finish(pool);

    assertThat(tasks).extracting(Task::runs).containsExactly(0, 1);
  }

  @OnEachPool
  void workersGetTasksFromAForeignQueueOnlyByTakeAndTimedPoll(Rig rig) throws Exception {
    TappedQueue tap = rig.tappedQueue();
    ThreadPoolExecutor pool = rig.pool(1, 1, tap.queue());
    pool.prestartCoreThread();
    handOver(pool, Task.empty()).awaitRun();
    pool.allowCoreThreadTimeOut(true);
    handOver(pool, Task.empty()).awaitRun();
    Set<String> calls = tap.callsBy(rig.workers().get(0));
    Await.until("the worker waits with a timeout", () -> calls.contains(TIMED_POLL));

    finish(pool);

    assertThat(calls).contains(TAKE).isSubsetOf(TAKE, TIMED_POLL, "isEmpty/0", "size/0");
  }

  @OnEachPool(over = {LINKED, SYNCHRONOUS, QueueKind.MILLRACE, QueueKind.MILLRACE_1_CELL})
  void anIdlePoolKeepsNoFinishedTaskAlive(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    List<Reference<Task>> finished = new ArrayList<>();

    // The first is given to a new thread, and the others go through the queue.
    for (int i = 0; i < 3; i++) {
      finished.add(new WeakReference<>(handOver(pool, Task.empty()).awaitRun()));
    }

    Await.collected(finished);
    assertThat(pool.getPoolSize()).isOne();
  }

  @OnEachPool(over = QueueKind.LINKED)
  void shutdownNowAsksNothingMoreOfAQueueThatDrainToEmptied(Rig rig) {
    TappedQueue tap = rig.tappedQueue();
    ThreadPoolExecutor pool = rig.pool(1, 1, tap.queue());
    rig.occupy(pool, 1);
    Task queued = Rig.handOver(pool, Task.empty());
    tap.before("toArray/1", new Planted.Fault()::raise);

    assertThat(pool.shutdownNow()).containsExactly(queued);
  }
}
