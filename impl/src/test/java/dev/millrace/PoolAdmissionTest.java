package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.ContractFixture.tryExecute;
import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.PRIORITY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.support.TappedQueue.OFFER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Where a task goes: a core thread, the queue, a thread up to the maximum, or the handler. */
class PoolAdmissionTest {
  @OnEachPool
  void aNullTaskIsRefused(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);

    assertThatNullPointerException().isThrownBy(() -> pool.execute(null));
    assertThat(pool.getPoolSize()).isZero();
  }

  @OnEachPool
  void belowCoreEachTaskGetsANewThreadEvenIfOthersAreIdle(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(3, 3);

    for (int i = 0; i < 3; i++) {
      Thread worker = handOver(pool, Task.empty()).awaitRun().thread();
      assertThat(worker).isSameAs(fixture.workers().get(i));
      assertThat(pool.getPoolSize()).isEqualTo(i + 1);
      Await.parked(worker);
    }
  }

  @OnEachPool(except = SYNCHRONOUS)
  void atCoreTasksQueueAndThenRunInOrder(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 4);
    Gate busy = fixture.occupy(pool, 1);
    List<Runnable> ran = new CopyOnWriteArrayList<>();
    fixture.hooks.beforeExecute = (thread, task) -> ran.add(task);

    List<Task> tasks = executeEmpty(pool, 20);
    assertThat(pool.getQueue()).containsExactlyInAnyOrderElementsOf(tasks);
    assertThat(pool.getPoolSize()).isOne();
    busy.open();
    finish(pool);

    assertThat(ran).containsExactlyElementsOf(tasks);
  }

  @OnEachPool(over = PRIORITY)
  void theQueueDecidesTheOrder(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    List<String> ran = new CopyOnWriteArrayList<>();
    Task urgent = Task.of(() -> ran.add("urgent"));

    pool.execute(Task.of(() -> ran.add("routine")));
    pool.execute(urgent);
    busy.open();
    finish(pool);

    assertThat(ran).containsExactly("urgent", "routine");
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aFullQueueAddsThreadsUpToMaxAndThenRejects(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 3, fixture.queue(2));
    fixture.occupy(pool, 1);
    List<Task> queued = executeEmpty(pool, pool.getQueue().remainingCapacity());

    fixture.occupy(pool, 2);

    assertThat(pool.getPoolSize()).isEqualTo(3);
    assertThat(tryExecute(pool, Task.empty())).isFalse();
    assertThat(pool.getQueue()).containsExactlyElementsOf(queued);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void withoutCoreThreadsOneThreadServesTheQueue(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(0, 4);
    Gate busy = fixture.occupy(pool, 1);

    List<Task> tasks = executeEmpty(pool, 5);
    busy.open();

    tasks.forEach(Task::awaitRun);
    assertThat(pool.getLargestPoolSize()).isOne();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void racingSubmittersNeverStartMoreThanMax(ContractFixture fixture) throws Exception {
    for (int round = 0; round < 10; round++) {
      ThreadPoolExecutor pool = fixture.pool(2, 3, fixture.queue(1));
      int room = 3 + pool.getQueue().remainingCapacity();
      Gate gate = fixture.gate();
      AtomicInteger accepted = new AtomicInteger();

      fixture.race(6, () -> accepted.addAndGet(tryExecute(pool, Task.of(gate::pass)) ? 1 : 0));

      assertThat(accepted).hasValueBetween(3, room);
      assertThat(pool.getLargestPoolSize()).isLessThanOrEqualTo(3);
      gate.open();
      finish(pool);
    }
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void threadsStillBeingMadeCountTowardsMax(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1, fixture.queue(1));
    Gate inFactory = fixture.holdThreadFactory(pool);
    Call<Void> first = fixture.start(() -> pool.execute(Task.empty()));
    inFactory.awaitArrivals(1);
    executeEmpty(pool, pool.getQueue().remainingCapacity());

    assertThat(tryExecute(pool, Task.empty())).isFalse();

    inFactory.open();
    first.result();
    assertThat(fixture.workers()).hasSize(1);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aShutdownWhileQueueingRejectsTheTask(ContractFixture fixture) throws Exception {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(0, 1, tap.queue());
    tap.before(OFFER, pool::shutdown);

    assertThat(tryExecute(pool, Task.empty())).isFalse();

    assertThat(pool.getQueue()).isEmpty();
    Await.termination(pool);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void rollingBackTheLastQueuedTaskCompletesAShutdown(ContractFixture fixture) throws Exception {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(0, 1, tap.queue());
    tap.after(OFFER, pool::shutdown);
    Task task = Task.empty();

    boolean accepted = tryExecute(pool, task);

    Await.termination(pool);
    assertThat(task.runs()).isEqualTo(accepted ? 1 : 0);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aRunnableQueuedTwiceRunsTwice(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    Task task = Task.empty();

    pool.execute(task);
    pool.execute(task);
    busy.open();
    finish(pool);

    assertThat(task.runs()).isEqualTo(2);
  }

  @OnEachPool
  void aRunnableSubmittedWhileItRunsRunsBesideItself(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    pool.prestartAllCoreThreads();
    Gate gate = fixture.gate();
    Task task = handOver(pool, Task.of(gate::pass));
    gate.awaitArrivals(1);

    handOver(pool, task);
    gate.awaitArrivals(2);
    gate.open();
    finish(pool);

    assertThat(task.runs()).isEqualTo(2);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aSelfResubmittingTaskDoesNotStarveOthers(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    AtomicInteger laps = new AtomicInteger();
    resubmitUntilShutdown(pool, laps);
    Await.until("the loop is under way", () -> laps.get() > 100);

    Task outsider = handOver(pool, Task.empty());

    assertThat(outsider.awaitRun().runs()).isOne();
  }

  private static void resubmitUntilShutdown(ThreadPoolExecutor pool, AtomicInteger laps) {
    laps.incrementAndGet();
    tryExecute(pool, Task.of(() -> resubmitUntilShutdown(pool, laps)));
  }
}
