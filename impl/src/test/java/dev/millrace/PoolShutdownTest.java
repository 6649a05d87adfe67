package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.ContractFixture.tryExecute;
import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.LINKED;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** The way from running, through shutdown, stop and tidying, to terminated. */
class PoolShutdownTest {
  @OnEachPool
  void aPoolWithoutThreadsTerminatesAtOnce(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();

    pool.shutdown();

    assertThat(pool.isTerminated()).isTrue();
    assertThat(pool.awaitTermination(0, SECONDS)).isTrue();
    assertThat(tryExecute(pool, Task.empty())).isFalse();
  }

  @OnEachPool
  void shutdownEndsIdleWorkers(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(4, 4);
    pool.prestartAllCoreThreads();
    fixture.workers().forEach(Await::parked);

    finish(pool);

    fixture.workers().forEach(Await::ended);
    assertThat(pool.getPoolSize()).isZero();
  }

  @OnEachPool(except = SYNCHRONOUS)
  void shutdownRunsWhatIsQueuedAndRefusesTheRest(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(3, 3);
    Gate busy = fixture.occupy(pool, 3);
    List<Task> queued = executeEmpty(pool, 50);

    pool.shutdown();
    assertThat(tryExecute(pool, Task.empty())).isFalse();
    busy.open();
    Await.termination(pool);

    assertThat(queued).allMatch(task -> task.runs() == 1 && !task.endedInterrupted());
  }

  @OnEachPool
  void terminationWaitsForARunningTask(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    assertThat(flags(pool)).isEmpty();

    pool.shutdown();
    assertThat(flags(pool)).containsExactly("shutdown", "terminating");
    pool.shutdownNow();
    assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();
    assertThat(flags(pool)).containsExactly("shutdown", "terminating");

    busy.open();
    Await.termination(pool);
    assertThat(flags(pool)).containsExactly("shutdown", "terminated");
  }

  @OnEachPool
  void theTerminatedHookRunsWhileThePoolIsTidying(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    List<Object> seen = new CopyOnWriteArrayList<>();
    fixture.hooks.terminated = () -> Collections.addAll(seen, flags(pool), pool.getPoolSize());
    pool.prestartCoreThread();

    finish(pool);

    assertThat(seen).containsExactly(List.of("shutdown", "terminating"), 0);
  }

  @OnEachPool
  void aTerminatedHookThatThrowsStillTerminates(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Planted.Fault fault = new Planted.Fault();
    fixture.hooks.terminated = fault::raise;

    assertThatThrownBy(pool::shutdown).isSameAs(fault);

    assertThat(pool.isTerminated()).isTrue();
  }

  @OnEachPool(except = SYNCHRONOUS)
  void shutdownNowReturnsTheQueuedTasksInOrderAndUnrun(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    List<Task> queued = executeEmpty(pool, 20);

    assertThat(pool.shutdownNow()).containsExactlyElementsOf(queued);

    assertThat(pool.shutdownNow()).isEmpty();
    busy.open();
    Await.termination(pool);
    assertThat(queued).allMatch(task -> task.runs() == 0);
  }

  @OnEachPool(over = DELAY)
  void shutdownNowReturnsTasksThatAreNotYetDue(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(0, 1);
    List<Task> distant = List.of(Task.neverDue(), Task.neverDue());
    distant.forEach(pool::execute);

    assertThat(pool.shutdownNow()).containsExactlyInAnyOrderElementsOf(distant);

    assertThat(pool.getQueue()).isEmpty();
    Await.termination(pool);
  }

  @OnEachPool(over = DELAY)
  void aTaskNotYetDueHoldsUpTerminationUntilItIsRemoved(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(0, 1);
    Task distant = handOver(pool, Task.neverDue());
    pool.shutdown();
    assertThat(pool.awaitTermination(5, MILLISECONDS)).isFalse();

    assertThat(pool.remove(distant)).isTrue();

    Await.termination(pool);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void purgingTheLastTaskCompletesAShutdown(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    pool.setThreadFactory(ThreadFailure.returningNull());
    pool.submit(Task.empty()).cancel(false);
    pool.shutdown();
    assertThat(pool.isTerminated()).isFalse();

    pool.purge();

    Await.termination(pool);
  }

  @OnEachPool
  void terminationReleasesEveryWaiterHoweverLongItsTimeout(ContractFixture fixture)
      throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Call<Boolean> first = fixture.call(() -> pool.awaitTermination(Long.MAX_VALUE, DAYS)).blocked();
    Call<Boolean> second =
        fixture.call(() -> pool.awaitTermination(Long.MAX_VALUE, NANOSECONDS)).blocked();
    assertThat(pool.awaitTermination(Long.MIN_VALUE, NANOSECONDS)).isFalse();

    pool.shutdown();

    assertThat(first.result()).isTrue();
    assertThat(second.result()).isTrue();
  }

  @OnEachPool(over = LINKED)
  void awaitTerminationIsInterruptible(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Call<Boolean> waiter = fixture.call(() -> pool.awaitTermination(1, DAYS)).blocked();

    waiter.interrupt();

    assertThat(waiter.failure()).isInstanceOf(InterruptedException.class);
  }

  @EnabledForJreRange(min = JRE.JAVA_19)
  @OnEachPool(except = SYNCHRONOUS)
  void theInheritedCloseWaitsForQueuedTasks(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    Task queued = handOver(pool, Task.empty());
    Call<Void> closer = fixture.start(((AutoCloseable) pool)::close).blocked();

    busy.open();
    closer.result();

    assertThat(pool.isTerminated()).isTrue();
    assertThat(queued.runs()).isOne();
  }

  private static List<String> flags(ThreadPoolExecutor pool) {
    List<String> flags = new ArrayList<>();
    if (pool.isShutdown()) {
      flags.add("shutdown");
    }
    if (pool.isTerminating()) {
      flags.add("terminating");
    }
    if (pool.isTerminated()) {
      flags.add("terminated");
    }
    return flags;
  }
}
