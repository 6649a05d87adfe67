package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.policy.TaskDroppedException;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code within}. {@code DeadlineModelTest} has its races. */
@SuppressWarnings("FutureReturnValueIgnored")
class DeadlineTest {
  /** A pool whose worker has only just begun to hang does not refuse this. */
  private static final Duration SOON = Duration.ofMillis(300);

  private static final Duration FAR = ChronoUnit.FOREVER.getDuration().minusDays(1);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  private PoolBuilder builder() {
    return fixture.builder(1, 1, 10_000).timing();
  }

  @OnEachOrder
  @Tag("slow")
  void anOverdueTaskLeavesTheMiddleOfTheQueueWhileTheWorkersHang(Growth growth, Queueing queueing) {
    MillraceExecutor pool = fixture.build(builder().growth(growth).queueing(queueing));
    fixture.occupy(pool, 1);
    Task.empty(600).forEach(pool::execute);
    Letter patient = new Letter();
    pool.within(Duration.ofDays(36_500)).execute(patient);
    long start = System.nanoTime();
    CompletableFuture<?> overdue = pool.within(SOON).submitCompletable(Task.empty());
    pool.within(FAR).execute(patient);

    assertThatThrownBy(() -> PoolFixture.get(overdue))
        .hasCauseInstanceOf(TaskDroppedException.class);

    assertThat(System.nanoTime() - start).as("never early").isGreaterThan(SOON.toNanos());
    assertThat(pool.getQueue()).hasSize(602);
    assertThat(patient.fates).isEmpty();
    assertThat(pool.stats().expired()).isEqualTo(1);
  }

  @Test
  void itExpiresByTheUsualRule() throws Exception {
    MillraceExecutor pool = fixture.build(builder());
    Gate gate = fixture.occupy(pool, 1);
    Task plain = Task.empty();
    Letter letter = new Letter();
    pool.within(SOON).execute(plain);
    Future<?> unwatched = pool.within(SOON).submit(Task.empty());
    pool.within(SOON).execute(letter);

    assertThat(letter.awaitFate()).containsExactly(DropReason.EXPIRED);
    assertThat(pool.getQueue()).hasSize(2);
    assertThatThrownBy(() -> PoolFixture.get(unwatched)).isInstanceOf(CancellationException.class);
    gate.open();

    plain.awaitRun();
    assertThat(List.of(pool.stats().expired(), pool.stats().late())).containsExactly(2L, 1L);
  }

  @Test
  void theNearestBoundHolds() {
    MillraceExecutor pool = fixture.build(builder());
    MillraceExecutor expiring = fixture.build(builder().expireAfter(SOON));
    fixture.occupy(pool, 1);
    fixture.occupy(expiring, 1);
    List<Letter> letters = List.of(new Letter(), new Letter(), new Letter());

    pool.within(SOON).within(FAR).execute(letters.get(0));
    pool.within(FAR).within(SOON).execute(letters.get(1));
    expiring.within(Duration.ofHours(1)).execute(letters.get(2));

    letters.forEach(letter -> assertThat(letter.awaitFate()).containsExactly(DropReason.EXPIRED));
  }

  @Test
  void aViewThatIsKeptCountsFromEachSubmit() throws Exception {
    MillraceExecutor pool = fixture.build(builder());
    PoolView view = pool.within(SOON);
    Gate gate = fixture.occupy(pool, 1);
    Letter first = new Letter();
    view.execute(first);
    first.awaitFate();
    gate.open();
    Await.until("the worker is free", () -> pool.getActiveCount() == 0);

    assertThat(PoolFixture.get(view.submit(() -> "ran"))).isEqualTo("ran");
  }

  @Test
  void aTaskWithNoTimeLeftIsRefusedEvenByAnIdlePoolAndDropsNoOther() {
    MillraceExecutor pool = fixture.build(builder());
    assertThatThrownBy(() -> pool.within(Duration.ZERO).execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("deadline has passed");
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());
    pool.setRejectedExecutionHandler(Rejections.discardOldest());
    Letter late = new Letter();

    pool.within(Duration.ofDays(-1)).execute(late);

    assertThat(late.fates).containsExactly(DropReason.DISCARDED);
    assertThat(pool.getQueue()).hasSize(1);
    assertThat(pool.stats().toMap()).containsEntry("tooLate", 2L).containsEntry("rejected", 2L);
  }

  @Test
  void aTaskThatClearlyCannotStartInTimeIsRefusedAtOnce() {
    MillraceExecutor pool = fixture.build(builder());
    fixture.occupy(pool, 1);
    Await.until("it hangs", () -> pool.stats().predictedWait().orElseThrow().toMillis() > 500);

    assertThatThrownBy(() -> pool.within(Duration.ofMillis(200)).execute(Task.empty()))
        .hasMessageContainingAll("would wait about", "its deadline is in");
    pool.within(Duration.ofHours(1)).execute(Task.empty());
    pool.execute(Task.empty());
    assertThat(pool.stats().toString()).contains("1 rejected (1 too late)");
  }

  @Test
  void aSubmitterWaitsForRoomNoLongerThanItsDeadline() {
    MillraceExecutor pool =
        fixture.build(
            builder().queueCapacity(1).rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());

    Call<?> call = fixture.call(() -> pool.within(Duration.ofMillis(20)).submit(Task.empty()));

    assertThat(call.failure()).hasMessageEndingWith("the task's deadline has passed");
    assertThat(pool.stats().tooLate()).isEqualTo(1);
  }

  @Test
  void aDirectHandOffNeedsNoPrediction() throws Exception {
    MillraceExecutor pool = fixture.build(builder().queueCapacity(0));
    for (int i = 0; i < 1_000; i++) {
      PoolFixture.get(pool.within(Duration.ofHours(1)).submit(Task.empty()));
    }
    assertThat(pool.stats().rejected()).isZero();
  }

  @Test
  void aDistantDeadlineKeepsNoTaskThatHasRun() {
    MillraceExecutor pool = fixture.build(builder());
    Gate gate = fixture.occupy(pool, 1);
    List<WeakReference<Task>> tasks = new ArrayList<>();
    for (int i = 0; i < 5_000; i++) {
      Task task = Task.empty();
      tasks.add(new WeakReference<>(task));
      pool.within(Duration.ofHours(1)).execute(task);
    }

    gate.open();

    Await.collected(tasks);
    assertThat(pool.stats().expired()).isZero();
  }

  @Test
  void anIdlePoolThatRefusesLateTasksIsNotShortOfThreads() throws Exception {
    MillraceExecutor pool = fixture.build(builder().rejection(Rejections.discard()));
    Call<Diagnosis> diagnosing = fixture.call(pool::diagnose);
    while (!diagnosing.isDone()) {
      pool.within(Duration.ZERO).execute(Task.empty());
    }

    assertThat(diagnosing.result().verdict()).isEqualTo(Diagnosis.Verdict.IDLE);
    assertThat(diagnosing.result().summary()).contains("could not have met a deadline");
  }

  @Test
  void itNeedsTiming() {
    assertThatIllegalStateException()
        .isThrownBy(() -> fixture.build(fixture.builder(1, 1, 1)).within(SOON))
        .withMessageContaining("timing()");
  }
}
