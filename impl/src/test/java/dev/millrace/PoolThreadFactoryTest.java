package dev.millrace;

import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.PRIORITY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.Rig.executeEmpty;
import static dev.millrace.Rig.finish;
import static dev.millrace.Rig.handOver;
import static dev.millrace.Rig.tryExecute;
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
  void aReplacedFactoryMakesTheLaterThreads(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(2, 2);
    rig.occupy(pool, 1);
    ThreadFactory replacement = rig::newThread;

    pool.setThreadFactory(replacement);

    assertThat(pool.getThreadFactory()).isSameAs(replacement);
    assertThat(handOver(pool, Task.empty()).awaitRun().thread()).isNotIn(rig.workers());
  }

  @EnabledForJreRange(min = JRE.JAVA_21)
  @OnEachPool
  void workersMayBeVirtualThreads(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(3, 3);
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
  void aTaskWaitsInTheQueueWhileTheFactoryReturnsNull(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(1, 1);
    pool.setThreadFactory(ThreadFailure.returningNull());

    Task task = handOver(pool, Task.empty());
    assertThat(pool.prestartCoreThread()).isFalse();
    assertThat(pool.getQueue()).containsExactly(task);

    assertRecovers(rig, pool);
    assertThat(task.awaitRun().runs()).isOne();
  }

  @OnEachPool(except = {PRIORITY, DELAY})
  void aTaskWithNeitherAThreadNorRoomIsRejected(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(1, 2, rig.queue(1));
    pool.setThreadFactory(ThreadFailure.returningNull());
    executeEmpty(pool, pool.getQueue().remainingCapacity());

    assertThat(tryExecute(pool, Task.empty())).isFalse();
  }

  @OnEachPool
  void aFailureToMakeAThreadReachesTheSubmitter(Rig rig) {
    assertExecuteFailsCleanly(rig, rig.pool(1, 1), ThreadFailure.throwing());
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void aFailureToStartAThreadReachesTheSubmitter(Rig rig) {
    assertExecuteFailsCleanly(rig, rig.pool(1, 1), ThreadFailure.unstartable());
  }

  /** Later JDKs do not call an overridden {@code start}, so the failure cannot be planted there. */
  @EnabledForJreRange(max = JRE.JAVA_18)
  @OnEachPool(pools = PoolKind.JDK)
  void theJdkReportsAFailureToStartAThreadInTheSameWay(Rig rig) {
    aFailureToStartAThreadReachesTheSubmitter(rig);
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void aTaskWhoseExecuteThrewIsNotLeftInTheQueue(Rig rig) {
    for (ThreadFactory factory : THROWING) {
      assertExecuteFailsCleanly(rig, rig.pool(0, 1), factory);
    }
  }

  @OnEachPool
  void aSlowFactoryHoldsUpNobodyElse(Rig rig) throws Exception {
    ThreadPoolExecutor pool = rig.pool(2, 2);
    pool.prestartCoreThread();
    Gate inFactory = rig.holdThreadFactory(pool);
    Task delayed = Task.empty();
    rig.start(() -> pool.execute(delayed));
    inFactory.awaitArrivals(1);

    rig.start(() -> handOver(pool, Task.empty()).awaitRun()).result();
    assertThat(rig.call(pool::getPoolSize).result()).isOne();

    inFactory.open();
    assertThat(delayed.awaitRun().runs()).isOne();
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void theLastWorkerCarriesOnWhenItIsKilledAndCannotBeReplaced(Rig rig) throws Exception {
    for (ThreadFactory factory :
        Stream.concat(THROWING.stream(), Stream.of(ThreadFailure.returningNull())).toList()) {
      ThreadPoolExecutor pool = rig.pool(1, 1);
      Planted.Fault fault = new Planted.Fault();
      Gate gate = rig.gate();
      Task killer = handOver(pool, Task.failingAfter(gate, fault));
      Task queued = handOver(pool, Task.empty());
      pool.setThreadFactory(factory);

      gate.open();

      assertThat(queued.awaitRun().thread()).isSameAs(killer.thread());
      assertThat(pool.getPoolSize()).isOne();
      finish(pool);
      Await.ended(killer.thread());
      assertThat(rig.uncaught()).containsOnlyOnce(fault);
      assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aTaskQueuedBehindAThreadThatTheFactoryThenRefusesStillRuns(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(0, 1);
    Gate inFactory = rig.gate();
    pool.setThreadFactory(
        body -> {
          pool.setThreadFactory(rig::newWorker);
          inFactory.pass();
          return null;
        });
    rig.start(() -> pool.execute(Task.empty()));
    inFactory.awaitArrivals(1);
    Task behind = handOver(pool, Task.empty());

    inFactory.open();

    assertThat(behind.awaitRun().runs()).isOne();
  }

  @OnEachPool
  void aWorkerThatIsKilledAboveTheMaximumIsNotReplaced(Rig rig) {
    ThreadPoolExecutor pool = rig.pool(2, 2);
    rig.occupy(pool, 1);
    Gate gate = rig.gate();
    handOver(pool, Task.failingAfter(gate, new Planted.Fault()));
    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(1);

    gate.open();

    Await.ended(rig.workers().get(1));
    assertThat(rig.workers()).hasSize(2);
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aWorkerKeepsItsPlaceIfTheQueueThrowsWhileItCannotBeReplaced(Rig rig) throws Exception {
    TappedQueue tap = rig.tappedQueue();
    ThreadPoolExecutor pool = rig.pool(1, 1, tap.queue());
    Gate gate = rig.gate();
    handOver(pool, Task.failingAfter(gate, new Planted.Fault()));
    Task queued = handOver(pool, Task.empty());
    pool.setThreadFactory(ThreadFailure.returningNull());
    tap.before("isEmpty/0", new Planted.Fault()::raise);

    gate.open();

    assertThat(queued.awaitRun().runs()).isOne();
    finish(pool);
  }

  private static void assertExecuteFailsCleanly(
      Rig rig, ThreadPoolExecutor pool, ThreadFactory factory) {
    pool.setThreadFactory(factory);
    Task task = Task.empty();

    assertThatThrownBy(() -> pool.execute(task)).isInstanceOf(Planted.class);

    assertThat(pool.getQueue()).isEmpty();
    assertRecovers(rig, pool);
    assertThat(task.runs()).isZero();
  }

  private static void assertRecovers(Rig rig, ThreadPoolExecutor pool) {
    assertThat(pool.getPoolSize()).isZero();
    pool.setThreadFactory(rig::newWorker);
    handOver(pool, Task.empty()).awaitRun();
    assertThat(pool.getPoolSize()).isOne();
  }
}
