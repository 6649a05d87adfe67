package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.finish;
import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.PRIORITY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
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
  void abortThrowsAndNamesTheTask(ContractFixture fixture) {
    ThreadPoolExecutor pool = saturated(fixture, new ThreadPoolExecutor.AbortPolicy());
    Task task = Task.empty();

    assertThatThrownBy(() -> pool.execute(task))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining(task.toString());
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void callerRunsUsesTheSubmittingThread(ContractFixture fixture) {
    ThreadPoolExecutor pool = saturated(fixture, new ThreadPoolExecutor.CallerRunsPolicy());
    Task task = Task.empty();

    pool.execute(task);

    assertThat(task.thread()).isSameAs(Thread.currentThread());
    assertThat(pool.getCompletedTaskCount()).isZero();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void discardDropsTheNewTask(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1, fixture.queue(1));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    Gate busy = fixture.saturate(pool);
    Task task = Task.empty();

    pool.execute(task);
    busy.open();
    finish(pool);

    assertThat(task.runs()).isZero();
  }

  @OnEachPool(except = {SYNCHRONOUS, PRIORITY, DELAY})
  void discardOldestDropsTheHeadOfTheQueue(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1, fixture.queue(2));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
    fixture.occupy(pool, 1);

    List<Task> tasks = executeEmpty(pool, 5);

    assertThat(pool.getQueue()).containsExactlyElementsOf(tasks.subList(3, 5));
  }

  @OnEachPool(except = SYNCHRONOUS)
  void afterShutdownTheQuietPoliciesDropOnlyTheNewTask(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    fixture.occupy(pool, 1);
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
  void aHandlerGetsTheTaskAndThePoolOnTheSubmittingThread(ContractFixture fixture) {
    List<Object> seen = new ArrayList<>();
    RejectedExecutionHandler handler =
        (task, source) -> Collections.addAll(seen, task, source, Thread.currentThread());
    ThreadPoolExecutor pool = saturated(fixture, handler);
    Task task = Task.empty();

    pool.execute(task);

    assertThat(seen).containsExactly(task, pool, Thread.currentThread());
    assertThat(pool.getRejectedExecutionHandler()).isSameAs(handler);
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aHandlerRunsWithNoLockHeld(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1, fixture.queue(1));
    Gate busy = fixture.saturate(pool);
    Gate inHandler = fixture.gate();
    pool.setRejectedExecutionHandler((task, source) -> inHandler.pass());
    fixture.start(() -> pool.execute(Task.empty()));
    inHandler.awaitArrivals(1);

    busy.open();
    fixture.start(() -> finish(pool)).result();

    assertThat(pool.isTerminated()).isTrue();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aHandlerMayWaitForRoomInTheQueue(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1, fixture.queue(1));
    Gate busy = fixture.saturate(pool);
    pool.setRejectedExecutionHandler(
        (task, source) -> ((Action) () -> source.getQueue().put(task)).runUnchecked());
    Task task = Task.empty();
    Call<Void> submitter = fixture.start(() -> pool.execute(task)).blocked();

    busy.open();

    submitter.result();
    assertThat(task.awaitRun().thread()).isIn(fixture.workers());
  }

  @OnEachPool
  void whatAHandlerThrowsReachesTheSubmitter(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Planted.Fault fault = new Planted.Fault();
    pool.setRejectedExecutionHandler((task, source) -> fault.raise());
    pool.shutdown();

    assertThatThrownBy(() -> pool.execute(Task.empty())).isSameAs(fault);
  }

  private static ThreadPoolExecutor saturated(
      ContractFixture fixture, RejectedExecutionHandler handler) {
    ThreadPoolExecutor pool = fixture.pool(1, 2, fixture.queue(1));
    fixture.saturate(pool);
    pool.setRejectedExecutionHandler(handler);
    return pool;
  }
}
