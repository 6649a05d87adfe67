package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass(name = "{0}")
@EnumSource(Growth.class)
class ResizeTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter Growth growth;

  @Test
  void allLimitsChangeInOneCallInEitherDirection() {
    MillraceExecutor pool = pool(1, 2, 5);

    for (PoolLimits limits :
        List.of(
            PoolLimits.of(8, 16, 100, Duration.ofSeconds(3)),
            PoolLimits.of(0, 1, 1, Duration.ZERO))) {
      pool.resize(limits);

      assertThat(pool.limits()).isEqualTo(limits);
      assertThat(pool.getCorePoolSize()).isEqualTo(limits.coreThreads());
      assertThat(pool.getMaximumPoolSize()).isEqualTo(limits.maxThreads());
      assertThat(pool.getQueue().remainingCapacity()).isEqualTo(limits.queueCapacity());
    }
  }

  @Test
  void growthTakesUpTheBacklogAtOnce() {
    MillraceExecutor pool = pool(1, 1, 10);
    Gate gate = fixture.occupy(pool, 1);
    for (int i = 0; i < 3; i++) {
      pool.execute(gate::pass);
    }

    pool.resize(pool.limits().withThreads(4, 4));

    gate.awaitArrivals(4);
  }

  @Test
  void aHigherMaximumTakesUpAFullQueue() {
    MillraceExecutor pool = pool(1, 1, 2);
    Gate gate = fixture.occupy(pool, 1);
    pool.execute(gate::pass);
    pool.execute(gate::pass);

    pool.resize(pool.limits().withThreads(1, 3));

    gate.awaitArrivals(3);
  }

  @Test
  void shrinkingLosesNothingAndLetsNothingIn() {
    MillraceExecutor pool = pool(3, 3, 10);
    Gate gate = fixture.occupy(pool, 3);
    List<Task> queued = ContractFixture.executeEmpty(pool, 10);

    pool.resize(pool.limits().withThreads(1, 1).withQueueCapacity(2));

    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    gate.open();
    queued.forEach(Task::awaitRun);
    ContractFixture.awaitPoolSize(pool, 1);
  }

  @Test
  void moreRoomOrMoreThreadsWakeBlockedSubmitters() throws Exception {
    MillraceExecutor pool = pool(1, 1, 1);
    pool.setRejectedExecutionHandler(Rejections.waitUpTo(Duration.ofHours(1)));
    Gate gate = fixture.occupy(pool, 1);
    pool.execute(gate::pass);

    for (UnaryOperator<PoolLimits> change :
        List.<UnaryOperator<PoolLimits>>of(
            old -> old.withQueueCapacity(3), old -> old.withThreads(1, 3))) {
      Call<Void> first = fixture.start(() -> pool.execute(gate::pass)).blocked();
      Call<Void> second = fixture.start(() -> pool.execute(gate::pass)).blocked();

      pool.resize(change.apply(pool.limits()));

      first.result();
      second.result();
    }
    // Until then the queue may still show the tasks that are on their way to the new threads.
    gate.awaitArrivals(3);
    assertThat(pool.getQueue()).hasSize(3);
  }

  @Test
  void aRefusedChangeChangesNothing() {
    MillraceExecutor queued =
        fixture.build(fixture.builder(1, 1, 5).growth(growth).coreTimeOut(true));
    MillraceExecutor direct = pool(1, 1, 0);
    MillraceExecutor foreign =
        fixture.own(new MillraceExecutor(1, 1, 1, HOURS, new ArrayBlockingQueue<>(5)));

    assertRefused(queued, PoolLimits.of(2, 2, 0, Duration.ofHours(2)), "from 5 to 0");
    assertRefused(queued, PoolLimits.of(2, 2, 9, Duration.ZERO), "keepAlive");
    assertRefused(direct, PoolLimits.of(2, 2, 1, Duration.ofHours(2)), "from 0 to 1");
    assertRefused(foreign, PoolLimits.of(2, 2, 6, Duration.ofHours(2)), "ArrayBlockingQueue");
    foreign.resize(foreign.limits().withThreads(2, 3));
    assertThat(foreign.limits()).isEqualTo(PoolLimits.of(2, 3, 5, Duration.ofHours(1)));
  }

  @Test
  void theLimitsCanBeReadWhileAResizeWaitsForADrain() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 5));
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());
    PoolLimits before = pool.limits();
    holdADrain(pool);
    fixture.start(() -> pool.resize(before.withThreads(2, 2).withQueueCapacity(2))).blocked();

    assertThat(fixture.call(pool::limits).result()).isEqualTo(before);
  }

  @Test
  void aFunctionSeesWhatASetterDidWhileAnotherResizeWaited() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 5));
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());
    Gate draining = holdADrain(pool);
    fixture.call(() -> pool.resize(limits -> limits.withQueueCapacity(9))).blocked();
    pool.setMaximumPoolSize(10);
    var second = fixture.call(() -> pool.resize(l -> l.withThreads(8, l.maxThreads())));
    second.blocked();

    draining.open();

    assertThat(second.result().maxThreads()).isEqualTo(10);
    assertThat(pool.getCorePoolSize()).isEqualTo(8);
  }

  /** Stops a drain half way, so that a change of capacity has to wait for it. */
  private Gate holdADrain(MillraceExecutor pool) throws Exception {
    Gate draining = fixture.gate();
    List<Runnable> target =
        new AbstractList<>() {
          @Override
          public boolean add(Runnable task) {
            draining.pass();
            return true;
          }

          @Override
          public Runnable get(int index) {
            throw new IndexOutOfBoundsException();
          }

          @Override
          public int size() {
            return 0;
          }
        };
    fixture.call(() -> pool.getQueue().drainTo(target));
    draining.awaitArrivals(1);
    return draining;
  }

  private static void assertRefused(MillraceExecutor pool, PoolLimits wanted, String cause) {
    PoolLimits before = pool.limits();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pool.resize(wanted))
        .withMessageContaining(cause);
    assertThat(pool.limits()).isEqualTo(before);
  }

  private MillraceExecutor pool(int core, int max, int capacity) {
    return fixture.build(fixture.builder(core, max, capacity).growth(growth));
  }

  @Test
  void resizingASchedulerKeepsItsMaximumUnlessTheCorePassesIt() {
    MillraceScheduler scheduler = fixture.own(new MillraceScheduler(1, fixture::newThread));
    scheduler.setMaximumPoolSize(5);

    scheduler.resize(scheduler.limits().withThreads(3, 3));
    assertThat(scheduler.getMaximumPoolSize()).isEqualTo(5);

    scheduler.resize(scheduler.limits().withThreads(8, 8));
    assertThat(scheduler.getMaximumPoolSize()).isEqualTo(8);
    assertThat(scheduler.getCorePoolSize()).isEqualTo(8);
  }
}
