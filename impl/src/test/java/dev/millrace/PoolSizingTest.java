package dev.millrace;

import static dev.millrace.ContractFixture.awaitPoolSize;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.ContractFixture.tryExecute;
import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.LINKED;
import static dev.millrace.QueueKind.PRIORITY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Keep-alive, prestarting, and the setters on a running pool. */
class PoolSizingTest {
  @OnEachPool
  void prestartingStopsAtCore(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(3, 5);

    assertThat(pool.prestartCoreThread()).isTrue();
    assertThat(pool.getPoolSize()).isOne();
    assertThat(pool.prestartAllCoreThreads()).isEqualTo(2);
    assertThat(pool.prestartCoreThread()).isFalse();
    assertThat(pool.prestartAllCoreThreads()).isZero();
    assertThat(pool.getPoolSize()).isEqualTo(3);
  }

  @OnEachPool
  void nothingIsPrestartedAfterShutdown(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    pool.shutdown();

    assertThat(pool.prestartCoreThread()).isFalse();
    assertThat(pool.prestartAllCoreThreads()).isZero();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void workersThatExpireTogetherLeaveExactlyCore(ContractFixture fixture) {
    for (int round = 0; round < 5; round++) {
      ThreadPoolExecutor pool = fixture.pool(2, 8, fixture.queue(1));
      pool.setKeepAliveTime(200, MICROSECONDS);

      fixture.saturate(pool).open();

      // Only a worker that has chosen to stay waits without a timeout.
      Await.until("only core workers are left", () -> untimedSurvivors(fixture) == 2);
      assertThat(pool.getPoolSize()).isEqualTo(2);
      pool.shutdown();
      fixture.workers().forEach(Await::ended);
    }
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void surplusWorkersStayUntilAShorterKeepAliveIsSet(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 3, fixture.queue(1));
    fixture.saturate(pool).open();
    awaitIdle(fixture, pool);
    assertThat(pool.getPoolSize()).isEqualTo(3);

    pool.setKeepAliveTime(1, MILLISECONDS);

    awaitPoolSize(pool, 1);
    assertThat(pool.getKeepAliveTime(MICROSECONDS)).isEqualTo(1000);
    assertThat(pool.getLargestPoolSize()).isEqualTo(3);
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void withNoKeepAliveSurplusWorkersLeaveOnceIdle(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 3, fixture.queue(1));
    pool.setKeepAliveTime(0, SECONDS);

    fixture.saturate(pool).open();

    awaitPoolSize(pool, 1);
  }

  @OnEachPool
  void coreTimeOutEmptiesAnIdlePoolWhichThenStillWorks(ContractFixture fixture) {
    ThreadPoolExecutor pool = idlePool(fixture, 2);
    pool.setKeepAliveTime(1, MILLISECONDS);

    pool.allowCoreThreadTimeOut(true);

    assertThat(pool.allowsCoreThreadTimeOut()).isTrue();
    awaitPoolSize(pool, 0);
    assertThat(handOver(pool, Task.empty()).awaitRun().runs()).isOne();
  }

  @OnEachPool
  void turningCoreTimeOutOffKeepsTheCoreWorker(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    pool.setKeepAliveTime(1, NANOSECONDS);
    pool.allowCoreThreadTimeOut(true);
    Gate busy = fixture.occupy(pool, 1);

    pool.allowCoreThreadTimeOut(false);
    busy.open();
    awaitIdle(fixture, pool);

    assertThat(pool.getPoolSize()).isOne();
    assertThat(fixture.workers()).hasSize(1);
  }

  @OnEachPool(except = SYNCHRONOUS)
  void raisingCoreStartsWorkersForQueuedTasks(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 8);
    Gate gate = fixture.occupy(pool, 1);
    pool.execute(Task.of(gate::pass));
    pool.execute(Task.of(gate::pass));

    pool.setCorePoolSize(8);

    gate.awaitArrivals(3);
    assertThat(pool.getCorePoolSize()).isEqualTo(8);
    assertThat(pool.getPoolSize()).isEqualTo(3);
  }

  @OnEachPool
  void loweringCoreLetsIdleWorkersExpire(ContractFixture fixture) {
    ThreadPoolExecutor pool = idlePool(fixture, 3);
    pool.setKeepAliveTime(1, MILLISECONDS);

    pool.setCorePoolSize(1);

    awaitPoolSize(pool, 1);
  }

  @OnEachPool
  void loweringMaxRetiresIdleWorkersWithoutWaitingForTheKeepAlive(ContractFixture fixture) {
    ThreadPoolExecutor pool = idlePool(fixture, 3);

    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(2);

    awaitPoolSize(pool, 2);
    assertThat(pool.getMaximumPoolSize()).isEqualTo(2);
  }

  @OnEachPool
  void shrinkingDoesNotInterruptRunningTasks(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    Gate gate = fixture.gate();
    List<Task> tasks = List.of(Task.of(gate::pass), Task.of(gate::pass));
    tasks.forEach(pool::execute);
    gate.awaitArrivals(2);

    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(1);
    pool.setKeepAliveTime(1000, SECONDS);
    pool.allowCoreThreadTimeOut(true);
    gate.open();

    assertThat(tasks).noneMatch(task -> task.awaitRun().endedInterrupted());
    awaitPoolSize(pool, 1);
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void raisingMaxAdmitsWhatWasRejected(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1, fixture.queue(1));
    fixture.saturate(pool);
    Task task = Task.empty();
    assertThat(tryExecute(pool, task)).isFalse();

    pool.setMaximumPoolSize(Integer.MAX_VALUE);
    pool.execute(task);

    assertThat(task.awaitRun().runs()).isOne();
  }

  @OnEachPool(over = LINKED)
  void settersRefuseBadValuesAndChangeNothing(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(2, 3);

    assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(4));
    assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(0));
    assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(1));
    assertThatIllegalArgumentException().isThrownBy(() -> pool.setKeepAliveTime(-1, SECONDS));
    assertThatNullPointerException().isThrownBy(() -> pool.setKeepAliveTime(1, null));
    assertThatNullPointerException().isThrownBy(() -> pool.setThreadFactory(null));
    assertThatNullPointerException().isThrownBy(() -> pool.setRejectedExecutionHandler(null));

    assertThat(pool.getCorePoolSize()).isEqualTo(2);
    assertThat(pool.getMaximumPoolSize()).isEqualTo(3);
    assertThat(pool.getKeepAliveTime(HOURS)).isOne();
  }

  @OnEachPool(over = LINKED)
  void coreTimeOutNeedsAKeepAlive(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);

    pool.allowCoreThreadTimeOut(true);
    assertThatIllegalArgumentException().isThrownBy(() -> pool.setKeepAliveTime(0, SECONDS));
    pool.allowCoreThreadTimeOut(false);
    pool.setKeepAliveTime(0, SECONDS);
    assertThatIllegalArgumentException().isThrownBy(() -> pool.allowCoreThreadTimeOut(true));
  }

  @OnEachPool
  void theLongestKeepAliveDoesNotOverflow(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    pool.setKeepAliveTime(Long.MAX_VALUE, DAYS);
    pool.allowCoreThreadTimeOut(true);

    Thread worker = handOver(pool, Task.empty()).awaitRun().thread();
    Await.parked(worker);

    assertThat(handOver(pool, Task.empty()).awaitRun().thread()).isSameAs(worker);
    assertThat(pool.getKeepAliveTime(NANOSECONDS)).isEqualTo(Long.MAX_VALUE);
  }

  private static ThreadPoolExecutor idlePool(ContractFixture fixture, int size) {
    ThreadPoolExecutor pool = fixture.pool(size, size);
    pool.prestartAllCoreThreads();
    awaitIdle(fixture, pool);
    return pool;
  }

  private static void awaitIdle(ContractFixture fixture, ThreadPoolExecutor pool) {
    Await.until("no task is left", () -> pool.getQueue().isEmpty() && pool.getActiveCount() == 0);
    fixture.workers().forEach(Await::parked);
  }

  /** How many workers are alive, or -1 while any of them may yet expire. */
  private static int untimedSurvivors(ContractFixture fixture) {
    List<Thread> alive = fixture.workers().stream().filter(Thread::isAlive).toList();
    return alive.stream().allMatch(worker -> worker.getState() == Thread.State.WAITING)
        ? alive.size()
        : -1;
  }

  @OnEachPool
  void aMaximumThatMovesAboveThePoolsSizeDoesNotPutOffExpiry(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(0, 10);
    pool.setKeepAliveTime(50, TimeUnit.MILLISECONDS);
    ContractFixture.handOver(pool, Task.empty()).awaitRun();

    Await.until(
        "the idle worker expires",
        () -> {
          pool.setMaximumPoolSize(9);
          pool.setMaximumPoolSize(10);
          return pool.getPoolSize() == 0;
        });

    assertThat(pool.getLargestPoolSize()).isOne();
  }
}
