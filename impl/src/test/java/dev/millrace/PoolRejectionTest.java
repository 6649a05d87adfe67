package dev.millrace;

import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.PRIORITY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.Rig.executeEmpty;
import static dev.millrace.Rig.finish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Action;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** The JDK's four rejection policies, and users' own. */
class PoolRejectionTest {
  @OnEachPool(except = {PRIORITY, DELAY})
  void abortThrowsAndNamesTheTask(Rig rig) {
    ThreadPoolExecutor pool = saturated(rig, new ThreadPoolExecutor.AbortPolicy());
    Task task = Task.empty();

    assertThatThrownBy(() -> pool.execute(task))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining(task.toString());
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void callerRunsUsesTheSubmittingThread(Rig rig) {
    ThreadPoolExecutor pool = saturated(rig, new ThreadPoolExecutor.CallerRunsPolicy());
    Task task = Task.empty();

    pool.execute(task);

    assertThat(task.thread()).isSameAs(Thread.currentThread());
    assertThat(pool.getCompletedTaskCount()).isZero();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void discardDropsTheNewTask(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(1, 1, rig.queue(1));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    Gate busy = rig.saturate(pool);
    Task task = Task.empty();

    pool.execute(task);
    busy.open();
    finish(pool);

    assertThat(task.runs()).isZero();
  }

  @OnEachPool(except = {SYNCHRONOUS, PRIORITY, DELAY})
  void discardOldestDropsTheHeadOfTheQueue(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(1, 1, rig.queue(2));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
    rig.occupy(pool, 1);

    List<Task> tasks = executeEmpty(pool, 5);

    assertThat(pool.getQueue()).containsExactlyElementsOf(tasks.subList(3, 5));
  }

  @OnEachPool(except = SYNCHRONOUS)
  void afterShutdownTheQuietPoliciesDropOnlyTheNewTask(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    rig.occupy(pool, 1);
    List<Task> queued = executeEmpty(pool, 1);
    pool.shutdown();
    Task late = Task.empty();

    for (RejectedExecutionHandler policy :
        List.of(
            new ThreadPoolExecutor.CallerRunsPolicy(),
            new ThreadPoolExecutor.DiscardPolicy(),
            new ThreadPoolExecutor.DiscardOldestPolicy())) {
      pool.setRejectedExecutionHandler(policy);
      pool.execute(late);
    }

    assertThat(late.runs()).isZero();
    assertThat(pool.getQueue()).containsExactlyElementsOf(queued);
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aHandlerGetsTheTaskAndThePoolOnTheSubmittingThread(Rig rig) {
    List<Object> seen = new ArrayList<>();
    RejectedExecutionHandler handler =
        (task, source) -> Collections.addAll(seen, task, source, Thread.currentThread());
    ThreadPoolExecutor pool = saturated(rig, handler);
    Task task = Task.empty();

    pool.execute(task);

    assertThat(seen).containsExactly(task, pool, Thread.currentThread());
    assertThat(pool.getRejectedExecutionHandler()).isSameAs(handler);
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aHandlerRunsWithNoLockHeld(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(1, 1, rig.queue(1));
    Gate busy = rig.saturate(pool);
    Gate inHandler = rig.gate();
    pool.setRejectedExecutionHandler((task, source) -> inHandler.pass());
    rig.start(() -> pool.execute(Task.empty()));
    inHandler.awaitArrivals(1);

    busy.open();
    rig.start(() -> finish(pool)).result();

    assertThat(pool.isTerminated()).isTrue();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aHandlerMayWaitForRoomInTheQueue(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(1, 1, rig.queue(1));
    Gate busy = rig.saturate(pool);
    pool.setRejectedExecutionHandler(
        (task, source) -> ((Action) () -> source.getQueue().put(task)).runUnchecked());
    Task task = Task.empty();
    Call<Void> submitter = rig.start(() -> pool.execute(task)).blocked();

    busy.open();

    submitter.result();
    assertThat(task.awaitRun().thread()).isIn(rig.workers());
  }

  @OnEachPool
  void whatAHandlerThrowsReachesTheSubmitter(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    Planted.Fault fault = new Planted.Fault();
    pool.setRejectedExecutionHandler((task, source) -> fault.raise());
    pool.shutdown();

    assertThatThrownBy(() -> pool.execute(Task.empty())).isSameAs(fault);
  }

  private static ThreadPoolExecutor saturated(Rig rig, RejectedExecutionHandler handler) {
    ThreadPoolExecutor pool = rig.pool(1, 2, rig.queue(1));
    rig.saturate(pool);
    pool.setRejectedExecutionHandler(handler);
    return pool;
  }
}
