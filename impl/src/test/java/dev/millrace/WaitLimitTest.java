package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Growth;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code rejectIfWaitExceeds} on real pools. {@code WaitForecastTest} has the arithmetic. */
@SuppressWarnings("FutureReturnValueIgnored")
class WaitLimitTest {
  private static final Duration BOUND = Duration.ofMillis(20);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @OnEachOrder
  void hungWorkersAreNoticedThoughNoTaskEnds(Growth growth, Queueing queueing) throws Exception {
    MillraceExecutor pool = fixture.build(builder(2, 2).growth(growth).queueing(queueing));
    Gate hung = hang(pool, 2);

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageFindingMatch(
            "would wait about \\d+\\.\\d m?s, and rejectIfWaitExceeds is 20.0 ms");
    assertThat(pool.stats().rejected()).isEqualTo(1);

    hung.open();
    Await.until("both are back", () -> pool.getCompletedTaskCount() == 2);
    assertThat(pool.stats().predictedWait()).contains(Duration.ZERO);
    assertThat(PoolFixture.get(pool.submit(() -> 1))).isEqualTo(1);
  }

  @Test
  void aFreeWorkerTakesATaskHoweverLongTheOthersHaveHung() throws Exception {
    MillraceExecutor pool = fixture.build(builder(3, 3).rejectIfWaitExceeds(Duration.ofNanos(1)));
    fixture.occupy(pool, 2);

    for (int i = 0; i < 2_000; i++) {
      assertThat(PoolFixture.get(pool.submit(() -> 1))).isEqualTo(1);
    }
  }

  @Test
  void aWaitThatIsTooLongStartsAThreadBeyondTheCore() {
    MillraceExecutor pool = fixture.build(builder(1, 2));
    hang(pool, 1);

    hang(pool, 1);

    assertThat(pool.getPoolSize()).isEqualTo(2);
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
  }

  @Test
  void onlyTheTasksAheadCountAgainstAnUrgentOne() throws Exception {
    MillraceExecutor pool = fixture.build(builder(1, 1).queueing(Queueing.PRIORITY));
    pool.resize(limits -> limits.withRejectIfWaitExceeds(null).withQueueCapacity(20_000));
    for (int i = 0; i < 20; i++) {
      PoolFixture.get(pool.submit(Task.of(() -> Thread.sleep(10))));
    }
    fixture.occupy(pool, 1);
    Task.empty(19_000).forEach(pool::execute);
    pool.resize(limits -> limits.withRejectIfWaitExceeds(Duration.ofMinutes(1)));

    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    assertThat(ContractFixture.tryExecute(pool, Prioritized.runnable(1, Task.empty()))).isTrue();
  }

  @Test
  void aFullQueueIsNotBlamedOnTheWait() {
    MillraceExecutor pool = fixture.build(builder(1, 1).queueCapacity(1));
    hang(pool, 1);
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    pool.resize(limits -> limits.withRejectIfWaitExceeds(Duration.ofHours(1)));
    pool.execute(Task.empty());

    assertThatThrownBy(() -> pool.execute(Task.empty())).hasMessageEndingWith("no more threads");
  }

  @OnEachOrder
  void aSubmitterThatWaitsSleepsAndGetsInOnceTheTroubleHasGone(Growth growth, Queueing queueing)
      throws Exception {
    MillraceExecutor pool =
        fixture.build(
            builder(1, 1)
                .growth(growth)
                .queueing(queueing)
                .rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    Gate hung = hang(pool, 1);
    Task task = Task.empty();
    Call<Void> submit = fixture.start(() -> pool.execute(task)).blocked();

    hung.open();

    submit.result();
    assertThat(task.awaitRun().runs()).isEqualTo(1);
  }

  @Test
  void noQueuedTaskIsDroppedUnlessThatLetsTheNewOneIn() {
    for (RejectedExecutionHandler policy :
        List.of(Rejections.discardOldest(), Rejections.discardLeastUrgent())) {
      MillraceExecutor pool =
          fixture.build(builder(1, 1).queueing(Queueing.PRIORITY).rejection(policy));
      pool.resize(limits -> limits.withRejectIfWaitExceeds(null));
      hang(pool, 1);
      Future<?> queued = pool.submit(Task.empty());
      pool.resize(limits -> limits.withRejectIfWaitExceeds(BOUND));

      assertThat(pool.submit(Prioritized.runnable(1, Task.empty()))).isCancelled();
      assertThat(queued).isNotDone();
    }
  }

  @Test
  void theJdksDiscardOldestPolicyDoesNotEmptyTheQueueDuringAHang() {
    MillraceExecutor pool =
        fixture.build(builder(1, 1).rejection(new ThreadPoolExecutor.DiscardOldestPolicy()));
    pool.resize(limits -> limits.withRejectIfWaitExceeds(null));
    hang(pool, 1);
    Task.empty(10).forEach(pool::execute);
    pool.resize(limits -> limits.withRejectIfWaitExceeds(BOUND));

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageEndingWith("no queued task whose place it can take");
    assertThat(pool.getQueue()).hasSize(10);
    assertThat(pool.stats().rejected()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(Growth.class)
  void theBoundHoldsWhileNoThreadCanBeStarted(Growth growth) throws Exception {
    MillraceExecutor pool = fixture.build(builder(2, 2).growth(growth).queueCapacity(1_000_000));
    fixture.occupy(pool, 1);
    pool.setThreadFactory(worker -> null);

    Await.until("a task is refused", () -> !ContractFixture.tryExecute(pool, Task.empty()));

    pool.setThreadFactory(fixture::newThread);
    assertThat(PoolFixture.get(pool.submit(() -> 1))).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"before", "done", "after"})
  void aWorkerThatHangsAroundItsTaskIsNoticed(String where) {
    Gate hung = fixture.gate();
    Consumer<String> at =
        place -> Optional.of(place).filter(where::equals).ifPresent(here -> hung.pass());
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(builder(1, 1)) {
              @Override
              protected void beforeExecute(Thread thread, Runnable task) {
                at.accept("before");
              }

              @Override
              protected void afterExecute(Runnable task, Throwable failure) {
                at.accept("after");
              }
            });
    pool.execute(
        new FutureTask<>(() -> 1) {
          @Override
          protected void done() {
            at.accept("done");
          }
        });
    hung.awaitArrivals(1);

    pool.getQueue().offer(Task.empty());

    Await.until(
        "the hang shows", () -> pool.stats().predictedWait().orElseThrow().compareTo(BOUND) > 0);
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
  }

  private PoolBuilder builder(int core, int max) {
    return fixture.builder(core, max, 100).rejectIfWaitExceeds(BOUND);
  }

  /** Keeps more workers busy, and returns once the next task would wait too long. */
  private Gate hang(MillraceExecutor pool, int workers) {
    Gate gate = fixture.occupy(pool, workers);
    Await.until(
        "the hang shows", () -> pool.stats().predictedWait().orElseThrow().compareTo(BOUND) > 0);
    return gate;
  }
}
