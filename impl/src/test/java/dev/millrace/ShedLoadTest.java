package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.micrometer.MillraceMetrics;
import dev.millrace.monitor.PoolMXBean;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolOverloadedException;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import javax.management.JMX;
import javax.management.ObjectName;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** {@code shedLoad} on real pools. {@code SheddingTest} judges how well it serves. */
class ShedLoadTest {
  private static final Duration BOUND = Duration.ofMillis(20);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  private final List<Task> backlog = Task.empty(20);
  private Gate hung;

  @OnEachOrder
  void anOverloadIsRefusedAtTheDoorAndEndsWithItsCause(Growth growth, Queueing queueing) {
    MillraceExecutor pool = overloaded(builder().growth(growth).queueing(queueing));

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .hasMessageFindingMatch(
            "it is overloaded, .* shedLoad of 20.0 ms; try again in about \\d+\\.\\d m?s$")
        .isInstanceOfSatisfying(
            PoolOverloadedException.class,
            refusal -> assertThat(refusal.retryAfter()).isGreaterThanOrEqualTo(BOUND));

    hung.open();
    Await.until("the overload ends", () -> !pool.stats().shedding());
    assertThat(backlog).allMatch(task -> task.awaitRun().runs() == 1);
    assertThat(pool.stats().shed()).isPositive().isEqualTo(pool.stats().rejected());
  }

  @Test
  void anOverloadEndsThoughEveryWorkerHasRetired() {
    MillraceExecutor pool = overloaded(builder().threads(0, 2).growth(Growth.THREADS_FIRST));
    pool.setKeepAliveTime(1, MILLISECONDS);

    hung.open();

    Await.until("they have retired", () -> pool.getPoolSize() == 0);
    Await.until("the overload ends", () -> !pool.stats().shedding());
    assertThat(pool.stats().completed()).isGreaterThan(backlog.size());
  }

  @Test
  void aWaitThatIsTooLongIsRefusedBeforeThereIsAnOverload() {
    MillraceExecutor pool = fixture.build(builder().shedLoad(BOUND));
    fixture.occupy(pool, 2);
    Await.until(
        "the hang shows", () -> pool.stats().predictedWait().orElseThrow().compareTo(BOUND) > 0);

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isInstanceOf(PoolOverloadedException.class)
        .hasMessageFindingMatch("would wait about .*, and shedLoad is 20.0 ms; try again in about");
    assertThat(pool.stats().shedding()).isFalse();
  }

  @Test
  void aNewPoolAcceptsQuickTasksBehindSlowOnes() {
    for (PoolBuilder builder :
        List.of(
            builder().shedLoad(Duration.ofMinutes(1)),
            builder().rejectIfWaitExceeds(Duration.ofMinutes(1)))) {
      MillraceExecutor pool = fixture.build(builder);
      fixture.occupy(pool, 2);
      Await.until("they are slow", () -> pool.stats().longestRun().orElseThrow().toMillis() >= 25);

      Task.empty(10_000).forEach(pool::execute);

      assertThat(pool.getQueue()).hasSize(10_000);
    }
  }

  @Test
  void aQueueThatStandsAtItsCapacityIsAnOverloadToo() {
    MillraceExecutor pool = overloaded(builder().queueCapacity(backlog.size()));

    assertThat(pool.getQueue()).hasSize(backlog.size());
    assertThat(pool.stats().shedding()).isTrue();
  }

  @Test
  void aFullQueueAndAShutdownAreNotBlamedOnIt() {
    MillraceExecutor pool = fixture.build(builder().queueCapacity(1).shedLoad(Duration.ofHours(1)));
    fixture.occupy(pool, 2);
    pool.execute(Task.empty());

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isExactlyInstanceOf(RejectedExecutionException.class);
    pool.shutdown();
    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isExactlyInstanceOf(RejectedExecutionException.class);
    assertThat(pool.stats().shed()).isZero();
  }

  @Test
  void aWorkerThatIsFreeTakesATaskEvenInAnOverload() {
    MillraceExecutor pool = overloaded(builder().queueing(Queueing.PRIORITY));
    pool.getQueue().clear();
    pool.resize(limits -> limits.withThreads(3, 3));
    Task urgent = Task.empty();

    pool.execute(Prioritized.runnable(1, urgent));

    assertThat(urgent.awaitRun().runs()).isEqualTo(1);
  }

  @Test
  void theRejectionPolicyDecidesWhatBecomesOfARefusedTask() throws Exception {
    MillraceExecutor pool = overloaded(builder());
    long shed = pool.stats().shed();
    Task here = Task.empty();
    Task later = Task.empty();

    pool.setRejectedExecutionHandler(Rejections.callerRuns());
    pool.execute(here);
    assertThat(here.runs()).isEqualTo(1);

    pool.setRejectedExecutionHandler(Rejections.waitUpTo(Duration.ofMillis(1)));
    assertThatThrownBy(() -> pool.execute(later)).isInstanceOf(PoolOverloadedException.class);

    pool.setRejectedExecutionHandler(Rejections.waitUpTo(Duration.ofHours(1)));
    Call<Void> submit = fixture.start(() -> pool.execute(later)).blocked();
    hung.open();
    submit.result();
    assertThat(later.awaitRun().runs()).isEqualTo(1);
    assertThat(pool.stats().shed()).isEqualTo(shed + 2);
  }

  @Test
  void onlyAChangeOfItsOwnValueEndsAnOverload() {
    MillraceExecutor pool = overloaded(builder());

    pool.resize(
        limits -> limits.withQueueCapacity(1_000_000).withInterruptAfter(Duration.ofDays(1)));
    assertThat(pool.stats().shedding()).isTrue();

    pool.resize(limits -> limits.withShedLoad(null));
    assertThat(pool.stats().shedding()).isFalse();
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isTrue();
  }

  @Test
  void itsRefusalsMakeAPoolThatSizesItselfGrow() {
    int max = 4 * Runtime.getRuntime().availableProcessors();
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, max, 1_000).autoSize().shedLoad(BOUND));
    Gate gate = fixture.gate();

    Await.until(
        "it has all its threads",
        () -> {
          // The last threads may go to tasks that were queued, so this one need not get in.
          ContractFixture.tryExecute(pool, gate::pass);
          return pool.getPoolSize() == max;
        });

    assertThat(pool.stats().targetThreads()).hasValue(max);
  }

  @Test
  void itShowsWhereverThePoolIsWatched() throws Exception {
    MillraceExecutor pool = overloaded(builder().jmx());
    long shed = pool.stats().rejected();
    PoolMXBean bean =
        JMX.newMXBeanProxy(
            ManagementFactory.getPlatformMBeanServer(),
            new ObjectName("dev.millrace:type=Pool,name=test"),
            PoolMXBean.class);
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    new MillraceMetrics(pool, "test", Tags.empty()).bindTo(meters);

    assertThat(pool.stats().toString()).contains("(" + shed + " shed); shedding load");
    assertThat(pool.stats().toMap())
        .containsEntry("shed", shed)
        .containsEntry("shedding", true)
        .containsEntry("shedLoadMillis", 20.0);
    assertThat(pool.diagnose().summary()).contains("The pool is shedding load");
    assertThat(List.of(bean.getShed(), bean.isShedding(), bean.getShedLoadMillis()))
        .isEqualTo(List.of(shed, true, 20.0));
    assertThat(meters.get("executor.shed").functionCounter().count()).isEqualTo((double) shed);
    assertThat(meters.get("executor.shedding").gauge().value()).isEqualTo(1);
    assertThat(
            meters
                .get("executor.time.bound")
                .tag("bound", "shedLoad")
                .timeGauge()
                .value(MILLISECONDS))
        .isEqualTo(20);

    bean.changeLimits("shedLoad=1h");
    assertThat(pool.limits().shedLoad()).contains(Duration.ofHours(1));
    assertThat(pool.changeableLimits()).contains(Limit.SHED_LOAD);
  }

  @Test
  void whereItCannotWorkItIsRefusedByName() {
    assertThatIllegalStateException()
        .isThrownBy(builder().queueCapacity(0).shedLoad(BOUND)::build)
        .withMessageContaining("above 0 for shedLoad");
    assertThatIllegalStateException()
        .isThrownBy(builder().slack(BOUND).shedLoad(BOUND)::build)
        .withMessageContaining("needs a shedLoad");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder().shedLoad(Duration.ZERO))
        .withMessageStartingWith("shedLoad must be");
  }

  @Test
  void otherWordsThatEndLikeItAreNotTakenForAMistypedKey() {
    assertThat(List.of("shed", "shed_load", "loadShedding")).allMatch(Limit.SHED_LOAD::resembles);
    assertThat(List.of("published", "finished")).noneMatch(Limit.SHED_LOAD::resembles);
  }

  private PoolBuilder builder() {
    return fixture.builder(2, 2, 100_000).timing();
  }

  /** Returns a pool whose workers hang before a backlog, once it has found that out. */
  private MillraceExecutor overloaded(PoolBuilder builder) {
    MillraceExecutor pool = fixture.build(builder);
    hung = fixture.occupy(pool, 2);
    backlog.forEach(pool::execute);
    pool.resize(limits -> limits.withShedLoad(BOUND));
    Await.until(
        "it sheds",
        () -> !ContractFixture.tryExecute(pool, Task.empty()) && pool.stats().shedding());
    return pool;
  }
}
