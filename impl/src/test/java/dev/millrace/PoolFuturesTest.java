package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.support.Await.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;

/**
 * Submitting for a result, cancelling and withdrawing. {@code invokeAny} wraps its futures in a
 * type that a delay queue refuses.
 */
class PoolFuturesTest {
  private final Planted.Fault fault = new Planted.Fault();
  private final Callable<String> failing =
      () -> {
        throw fault;
      };

  @OnEachPool
  void eachFormOfSubmitGivesAFutureTaskWithItsResult(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 3);
    Task task = Task.empty();

    List<Future<?>> futures =
        List.of(pool.submit(() -> "called"), pool.submit(task, "given"), pool.submit(task));

    assertThat(futures).hasOnlyElementsOfType(FutureTask.class);
    assertThat(results(futures)).containsExactly("called", "given", null);
    assertThat(task.runs()).isEqualTo(2);
  }

  @OnEachPool
  void submitGoesThroughNewTaskForAndThenExecute(ContractFixture fixture) {
    List<Object> seen = new ArrayList<>();
    fixture.hooks.newTaskFor = future -> Collections.addAll(seen, "newTaskFor", future);
    fixture.hooks.execute = task -> Collections.addAll(seen, "execute", task);

    Future<String> future = fixture.pool(1, 1).submit(() -> "result");

    assertThat(seen).containsExactly("newTaskFor", future, "execute", future);
  }

  @OnEachPool
  void aSubmittedFailureGoesToTheFutureAndSparesTheWorker(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);

    Future<String> future = pool.submit(failing);

    assertThatThrownBy(() -> future.get(PATIENCE_SECONDS, SECONDS)).cause().isSameAs(fault);
    assertThat(fixture.workers()).containsExactly(handOver(pool, Task.empty()).awaitRun().thread());
  }

  @OnEachPool
  void getTimesOutOrIsInterruptedWhileTheTaskRuns(ContractFixture fixture) {
    Future<?> future = fixture.pool(1, 1).submit(fixture.gate()::pass);

    assertThatThrownBy(() -> future.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
    Call<?> waiter = fixture.call(future::get).blocked();
    waiter.interrupt();
    assertThat(waiter.failure()).isInstanceOf(InterruptedException.class);
  }

  @OnEachPool
  void invokeAllReturnsFinishedFuturesInOrder(ContractFixture fixture) throws Exception {
    List<Future<String>> futures =
        fixture.pool(2, 3).invokeAll(List.of(() -> "a", () -> "b", failing));

    assertThat(futures).hasSize(3).allMatch(Future::isDone);
    assertThat(results(futures.subList(0, 2))).containsExactly("a", "b");
    assertThatThrownBy(futures.get(2)::get).cause().isSameAs(fault);
  }

  @OnEachPool
  void aTimedInvokeAllCancelsWhatIsUnfinished(ContractFixture fixture) throws Exception {
    Callable<Object> stuck = Executors.callable(fixture.gate()::pass, null);

    List<Future<Object>> futures =
        fixture.pool(1, 2).invokeAll(List.of(stuck, stuck), 2, MILLISECONDS);

    assertThat(futures).hasSize(2).allMatch(Future::isCancelled);
  }

  @OnEachPool(except = DELAY)
  void invokeAnyReturnsASuccessAndInterruptsTheRest(ContractFixture fixture) throws Exception {
    Gate gate = fixture.gate();
    Task loser = Task.of(gate::pass);
    Callable<String> winner = Executors.callable(() -> gate.awaitArrivals(1), "won");

    String result =
        fixture.pool(3, 3).invokeAny(List.of(failing, Executors.callable(loser, "lost"), winner));
    gate.open();

    assertThat(result).isEqualTo("won");
    assertThat(loser.awaitRun().endedInterrupted()).isTrue();
  }

  @OnEachPool(except = DELAY)
  void invokeAnyFailsWhenNoTaskSucceedsInTime(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 3);
    Callable<Object> stuck = Executors.callable(fixture.gate()::pass, null);

    assertThatThrownBy(() -> pool.invokeAny(List.of(failing, failing))).cause().isSameAs(fault);
    assertThatThrownBy(() -> pool.invokeAny(List.of(stuck), 2, MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aTaskCancelledInTheQueueNeverRuns(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    Task task = Task.empty();
    Future<?> future = pool.submit(task);

    assertThat(future.cancel(false)).isTrue();
    busy.open();
    finish(pool);

    assertThat(task.runs()).isZero();
    assertThatThrownBy(future::get).isInstanceOf(CancellationException.class);
  }

  @OnEachPool
  void cancellingARunningTaskInterruptsItAndNotTheNext(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate gate = fixture.gate();
    Task task = Task.of(gate::pass);
    Future<?> future = pool.submit(task);
    gate.awaitArrivals(1);

    assertThat(future.cancel(true)).isTrue();
    gate.open();

    assertThat(task.awaitRun().endedInterrupted()).isTrue();
    assertThat(handOver(pool, Task.empty()).awaitRun().endedInterrupted()).isFalse();
  }

  @OnEachPool(except = SYNCHRONOUS)
  void removeWithdrawsOnlyAQueuedTask(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    List<Task> tasks = executeEmpty(pool, 3);

    assertThat(pool.remove(tasks.get(1))).isTrue();
    assertThat(pool.remove(tasks.get(1))).isFalse();
    assertThat(pool.remove(null)).isFalse();
    busy.open();
    finish(pool);

    assertThat(tasks).extracting(Task::runs).containsExactly(1, 0, 1);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void purgeWithdrawsOnlyCancelledFutures(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    fixture.occupy(pool, 1);
    Task plain = handOver(pool, Task.empty());
    pool.submit(Task.empty()).cancel(false);
    Future<?> kept = pool.submit(Task.empty());
    pool.submit(Task.empty()).cancel(true);
    assertThat(pool.getQueue()).hasSize(4);

    pool.purge();

    assertThat(pool.getQueue()).containsExactlyInAnyOrder(plain, (Runnable) kept);
  }

  private static List<Object> results(List<? extends Future<?>> futures) throws Exception {
    List<Object> results = new ArrayList<>();
    for (Future<?> future : futures) {
      results.add(future.get(PATIENCE_SECONDS, SECONDS));
    }
    return results;
  }
}
