package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Limit;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code queueWeight}. {@code WeightModelTest} has its races. */
@SuppressWarnings("FutureReturnValueIgnored")
class WeightTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  private static final class Upload extends Letter implements Prioritized {
    final long bytes;
    final int priority;

    Upload(long bytes, int priority) {
      this.bytes = bytes;
      this.priority = priority;
    }

    @Override
    public int priority() {
      return priority;
    }
  }

  private static Upload upload(long bytes) {
    return new Upload(bytes, 0);
  }

  private PoolBuilder builder(int core, int max) {
    return fixture
        .builder(core, max, 100)
        .queueWeight(100, task -> task instanceof Upload upload ? upload.bytes : 0);
  }

  @OnEachOrder
  void theWaitingTasksWeighNoMoreThanTheBound(Growth growth, Queueing queueing) throws Exception {
    MillraceExecutor pool =
        fixture.build(
            builder(1, 1)
                .growth(growth)
                .queueing(queueing)
                .decorator(task -> new FutureTask<>(task, null)));
    Gate gate = fixture.occupy(pool, 1);
    pool.execute(upload(50));
    pool.submit(upload(30));
    pool.submitCompletable(upload(10));

    assertThatThrownBy(() -> pool.execute(upload(11)))
        .hasMessageContaining("weighs 11, and the queue holds 90 of its queueWeight of 100");
    assertThatThrownBy(() -> pool.execute(upload(Long.MAX_VALUE)))
        .hasMessageContaining("alone passes the queueWeight of 100");
    pool.execute(upload(10));
    assertThat(pool.stats().toString()).contains("weighing 100 of 100");
    gate.open();
    ContractFixture.finish(pool);
    assertThat(pool.stats().queuedWeight()).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTaskForWhichAWorkerIsFreeRunsWhateverItWeighs(boolean keyed) throws Exception {
    MillraceExecutor pool = fixture.build(keyed ? builder(1, 1).perKey(1, 9) : builder(1, 1));
    Function<Runnable, Future<?>> submit = keyed ? pool.forKey("a")::submit : pool::submit;

    for (int i = 0; i < 3_000; i++) {
      Future<?> unused = submit.apply(upload(1_000));
      PoolFixture.get(submit.apply(upload(100)));
    }

    assertThat(pool.stats().queuedWeight()).hasValue(0);
  }

  @Test
  void aTaskThatMustWaitForItsKeyCountsThoughAWorkerIsFree() {
    MillraceExecutor pool = fixture.build(builder(2, 2).perKey(1, 9));
    fixture.occupy(pool.forKey("a"), 1);

    assertThatThrownBy(() -> pool.forKey("a").execute(upload(101))).hasMessageContaining("alone");
  }

  @Test
  void underQueueFirstATaskThatDoesNotFitStartsAThread() {
    MillraceExecutor pool = fixture.build(builder(1, 2));
    fixture.occupy(pool, 1);
    pool.execute(upload(100));
    assertThat(pool.getPoolSize()).isEqualTo(1);
    Upload heavy = upload(500);

    pool.execute(heavy);

    assertThat(heavy.awaitFate()).containsExactly("ran");
  }

  @Test
  void everyWayOutGivesTheWeightBack() {
    Map<String, BiConsumer<MillraceExecutor, Upload>> ways = new LinkedHashMap<>();
    ways.put("remove", (pool, task) -> pool.remove(queued(pool, task)));
    ways.put("cancel", (pool, task) -> pool.submitCompletable(task).cancel(false));
    ways.put("expiry", (pool, task) -> pool.within(Duration.ofMillis(200)).execute(task));
    ways.put("purge", (pool, task) -> after(pool.submit(task).cancel(false), pool::purge));
    ways.put("clear", (pool, task) -> after(queued(pool, task), pool.getQueue()::clear));
    ways.put("poll", (pool, task) -> after(queued(pool, task), pool.getQueue()::poll));
    ways.put("shutdownNow", (pool, task) -> after(queued(pool, task), pool::shutdownNow));

    ways.forEach(
        (name, way) -> {
          MillraceExecutor pool = fixture.build(builder(1, 1).timing());
          fixture.occupy(pool, 1);
          way.accept(pool, upload(70));
          Await.until(name + " frees it", () -> pool.stats().queuedWeight().getAsLong() == 0);
          assertThat(pool.stats().submitted()).as(name).isEqualTo(2);
        });
  }

  private static Upload queued(MillraceExecutor pool, Upload task) {
    pool.execute(task);
    assertThat(pool.stats().queuedWeight()).hasValue(task.bytes);
    return task;
  }

  private static void after(Object unused, Runnable step) {
    step.run();
  }

  @Test
  void aCancelledTaskMakesWayForAnother() {
    MillraceExecutor pool = fixture.build(builder(1, 1));
    fixture.occupy(pool, 1);
    pool.execute(upload(10));
    pool.submit(upload(90)).cancel(false);

    pool.execute(upload(80));

    assertThat(pool.stats().queuedWeight()).hasValue(90);
  }

  @Test
  void theBoundChangesLiveAndLosesNoTask() {
    MillraceExecutor pool = fixture.build(builder(1, 1));
    fixture.occupy(pool, 1);
    Properties raised = new Properties();
    raised.setProperty("queueWeight", "5_000_000_000");

    pool.resize(limits -> limits.with(raised));
    pool.execute(upload(4_000_000_000L));
    pool.resize(limits -> limits.withQueueWeight(10));

    assertThatThrownBy(() -> pool.execute(upload(1))).hasMessageContaining("queueWeight of 10");
    assertThat(pool.getQueue()).hasSize(1);
    assertThat(pool.changeableLimits()).contains(Limit.QUEUE_WEIGHT);
    raised.setProperty("queueWeight", "off");
    assertThat(pool.resize(limits -> limits.with(raised)).queueWeight()).isEmpty();
    pool.execute(upload(1));
    assertThatThrownBy(() -> pool.execute(upload(Long.MAX_VALUE))).hasMessageContaining("weighs");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> fixture.build(fixture.builder(1, 1, 1)).resize(old -> old.withQueueWeight(1)))
        .withMessageContaining("does not weigh");
  }

  @Test
  void aDiscardingPolicyDropsAsManyAsItTakesAndNoneInVain() {
    MillraceExecutor pool = fixture.build(builder(1, 1).rejection(Rejections.discardOldest()));
    fixture.occupy(pool, 1);
    List<Upload> small = Stream.generate(() -> upload(10)).limit(10).toList();
    small.forEach(pool::execute);
    Upload hopeless = upload(101);
    Upload large = upload(80);

    pool.execute(hopeless);
    pool.execute(large);

    assertThat(hopeless.fates).containsExactly(DropReason.DISCARDED);
    assertThat(pool.getQueue()).containsExactly(small.get(8), small.get(9), large);
  }

  @Test
  void lessUrgentTasksAreDroppedOnlyIfThatIsEnough() {
    MillraceExecutor pool =
        fixture.build(
            builder(1, 1).queueing(Queueing.PRIORITY).rejection(Rejections.discardLeastUrgent()));
    fixture.occupy(pool, 1);
    Upload urgent = new Upload(60, 9);
    Upload minor = new Upload(40, 1);
    Upload fits = new Upload(40, 5);
    List.of(urgent, minor, new Upload(50, 5)).forEach(pool::execute);
    assertThat(pool.getQueue()).containsExactly(urgent, minor);

    pool.execute(fits);

    assertThat(pool.getQueue()).containsExactly(urgent, fits);
  }

  @Test
  void aStageThatCannotBeDroppedDoesNotCountAsRoom() {
    MillraceExecutor pool =
        fixture.build(
            builder(1, 1)
                .queueWeight(100, task -> task instanceof Upload upload ? upload.bytes : 60)
                .queueing(Queueing.PRIORITY)
                .rejection(Rejections.discardLeastUrgent()));
    fixture.occupy(pool, 1);
    CompletableFuture.runAsync(() -> {}, pool);
    Upload minor = new Upload(40, -1);
    pool.execute(minor);

    pool.execute(new Upload(50, 5));

    assertThat(pool.getQueue()).hasSize(2).contains(minor);
  }

  @Test
  void aSubmitterCanWaitForWeightToLeave() throws Exception {
    MillraceExecutor pool =
        fixture.build(builder(1, 1).rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    Gate gate = fixture.occupy(pool, 1);
    Call<?> waiting = fixture.call(() -> pool.submit(upload(500)).get()).blocked();

    gate.open();

    waiting.result();
    assertThat(pool.stats().rejected()).isZero();
  }

  @Test
  void aFaultyWeigherFailsTheSubmitAndNothingElse() {
    MillraceExecutor pool = fixture.build(builder(1, 1));
    MillraceExecutor throwing =
        fixture.build(fixture.builder(1, 1, 1).queueWeight(1, task -> ((Upload) task).bytes));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> pool.submit(upload(-1)))
        .withMessageContaining("the weigher gave -1");
    assertThatThrownBy(() -> throwing.execute(Task.empty())).isInstanceOf(ClassCastException.class);
    assertThat(pool.stats().submitted() + throwing.stats().submitted()).isZero();
  }

  @Test
  void theDiagnosisSaysWhenTheWeightIsNearItsBound() {
    MillraceExecutor pool = fixture.build(builder(1, 1));
    fixture.occupy(pool, 1);
    pool.execute(upload(95));

    assertThat(pool.diagnose().summary()).contains("weigh 95, and queueWeight is 100");
  }

  @Test
  void whatDoesNotCombineIsRefusedByName() {
    assertThatIllegalStateException()
        .isThrownBy(builder(1, 1).queueCapacity(0)::build)
        .withMessageContainingAll("queueWeight", "hand-off");
    assertThatIllegalStateException()
        .isThrownBy(builder(1, 1).slack(Duration.ofMillis(1))::build)
        .withMessageContainingAll("queueWeight", "slack");
    assertThatIllegalArgumentException().isThrownBy(() -> builder(1, 1).queueWeight(0, task -> 1));
  }
}
