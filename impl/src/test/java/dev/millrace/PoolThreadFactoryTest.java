package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.ContractFixture.tryExecute;
import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.PRIORITY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Where threads come from, and what happens when they do not come. */
class PoolThreadFactoryTest {
  private static final List<ThreadFactory> THROWING =
      List.of(
          ThreadFailure.throwing(), ThreadFailure.throwingChecked(), ThreadFailure.unstartable());

  @OnEachPool
  void aReplacedFactoryMakesTheLaterThreads(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    fixture.occupy(pool, 1);
    ThreadFactory replacement = fixture::newThread;

    pool.setThreadFactory(replacement);

    assertThat(pool.getThreadFactory()).isSameAs(replacement);
    assertThat(handOver(pool, Task.empty()).awaitRun().thread()).isNotIn(fixture.workers());
  }

  @EnabledForJreRange(min = JRE.JAVA_21)
  @OnEachPool
  void workersMayBeVirtualThreads(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(3, 3);
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    Method factory = Class.forName("java.lang.Thread$Builder").getMethod("factory");
    pool.setThreadFactory((ThreadFactory) factory.invoke(builder));

    List<Task> tasks = Task.empty(50);
    tasks.forEach(task -> handOver(pool, task).awaitRun());
    finish(pool);

    for (Task task : tasks) {
      assertThat(Thread.class.getMethod("isVirtual").invoke(task.thread())).isEqualTo(true);
    }
  }

  @OnEachPool(except = SYNCHRONOUS)
  void aTaskWaitsInTheQueueWhileTheFactoryReturnsNull(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    pool.setThreadFactory(ThreadFailure.returningNull());

    Task task = handOver(pool, Task.empty());
    assertThat(pool.prestartCoreThread()).isFalse();
    assertThat(pool.getQueue()).containsExactly(task);

    assertRecovers(fixture, pool);
    assertThat(task.awaitRun().runs()).isOne();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aTaskWithNeitherAThreadNorRoomIsRejected(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 2, fixture.queue(1));
    pool.setThreadFactory(ThreadFailure.returningNull());
    executeEmpty(pool, pool.getQueue().remainingCapacity());

    assertThat(tryExecute(pool, Task.empty())).isFalse();
  }

  @OnEachPool
  void aFailureToMakeAThreadReachesTheSubmitter(ContractFixture fixture) {
    assertExecuteFailsCleanly(fixture, fixture.pool(1, 1), ThreadFailure.throwing());
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void aFailureToStartAThreadReachesTheSubmitter(ContractFixture fixture) {
    assertExecuteFailsCleanly(fixture, fixture.pool(1, 1), ThreadFailure.unstartable());
  }

  /** Later JDKs do not call an overridden {@code start}, so the failure cannot be planted there. */
  @EnabledForJreRange(max = JRE.JAVA_18)
  @OnEachPool(pools = PoolKind.JDK)
  void theJdkReportsAFailureToStartAThreadInTheSameWay(ContractFixture fixture) {
    aFailureToStartAThreadReachesTheSubmitter(fixture);
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void aTaskWhoseExecuteThrewIsNotLeftInTheQueue(ContractFixture fixture) {
    for (ThreadFactory factory : THROWING) {
      assertExecuteFailsCleanly(fixture, fixture.pool(0, 1), factory);
    }
  }

  @OnEachPool
  void aSlowFactoryHoldsUpNobodyElse(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    pool.prestartCoreThread();
    Gate inFactory = fixture.holdThreadFactory(pool);
    Task delayed = Task.empty();
    fixture.start(() -> pool.execute(delayed));
    inFactory.awaitArrivals(1);

    fixture.start(() -> handOver(pool, Task.empty()).awaitRun()).result();
    assertThat(fixture.call(pool::getPoolSize).result()).isOne();

    inFactory.open();
    assertThat(delayed.awaitRun().runs()).isOne();
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void theLastWorkerCarriesOnWhenItIsKilledAndCannotBeReplaced(ContractFixture fixture)
      throws Exception {
    for (ThreadFactory factory :
        Stream.concat(THROWING.stream(), Stream.of(ThreadFailure.returningNull())).toList()) {
      ThreadPoolExecutor pool = fixture.pool(1, 1);
      Planted.Fault fault = new Planted.Fault();
      Gate gate = fixture.gate();
      Task killer = handOver(pool, Task.failingAfter(gate, fault));
      Task queued = handOver(pool, Task.empty());
      pool.setThreadFactory(factory);

      gate.open();

      assertThat(queued.awaitRun().thread()).isSameAs(killer.thread());
      assertThat(pool.getPoolSize()).isOne();
      finish(pool);
      Await.ended(killer.thread());
      assertThat(fixture.uncaught()).containsOnlyOnce(fault);
      assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aTaskQueuedBehindAThreadThatTheFactoryThenRefusesStillRuns(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(0, 1);
    Gate inFactory = fixture.gate();
    pool.setThreadFactory(
        body -> {
          pool.setThreadFactory(fixture::newWorker);
          inFactory.pass();
          return null;
        });
    fixture.start(() -> pool.execute(Task.empty()));
    inFactory.awaitArrivals(1);
    Task behind = handOver(pool, Task.empty());

    inFactory.open();

    assertThat(behind.awaitRun().runs()).isOne();
  }

  @OnEachPool
  void aWorkerThatIsKilledAboveTheMaximumIsNotReplaced(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    fixture.occupy(pool, 1);
    Gate gate = fixture.gate();
    handOver(pool, Task.failingAfter(gate, new Planted.Fault()));
    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(1);

    gate.open();

    Await.ended(fixture.workers().get(1));
    assertThat(fixture.workers()).hasSize(2);
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aWorkerKeepsItsPlaceIfTheQueueThrowsWhileItCannotBeReplaced(ContractFixture fixture)
      throws Exception {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());
    Gate gate = fixture.gate();
    handOver(pool, Task.failingAfter(gate, new Planted.Fault()));
    Task queued = handOver(pool, Task.empty());
    pool.setThreadFactory(ThreadFailure.returningNull());
    tap.before("isEmpty/0", new Planted.Fault()::raise);

    gate.open();

    assertThat(queued.awaitRun().runs()).isOne();
    finish(pool);
  }

  private static void assertExecuteFailsCleanly(
      ContractFixture fixture, ThreadPoolExecutor pool, ThreadFactory factory) {
    pool.setThreadFactory(factory);
    Task task = Task.empty();

    assertThatThrownBy(() -> pool.execute(task)).isInstanceOf(Planted.class);

    assertThat(pool.getQueue()).isEmpty();
    assertRecovers(fixture, pool);
    assertThat(task.runs()).isZero();
  }

  private static void assertRecovers(ContractFixture fixture, ThreadPoolExecutor pool) {
    assertThat(pool.getPoolSize()).isZero();
    pool.setThreadFactory(fixture::newWorker);
    handOver(pool, Task.empty()).awaitRun();
    assertThat(pool.getPoolSize()).isOne();
  }
}
