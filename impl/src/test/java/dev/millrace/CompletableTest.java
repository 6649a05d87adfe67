package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.policy.TaskDroppedException;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.ObjectGraph;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code submitCompletable}: the future and its task end together. */
@SuppressWarnings("FutureReturnValueIgnored")
class CompletableTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  static Stream<Named<Consumer<CompletableFuture<Void>>>> waysToGiveUp() {
    return Stream.of(
        Named.of("cancel", future -> future.cancel(false)),
        Named.of("complete", future -> future.complete(null)),
        Named.of("fail", future -> future.completeExceptionally(new IllegalStateException())),
        Named.of("time out", future -> future.orTimeout(1, MILLISECONDS)),
        Named.of("fall back", future -> future.completeOnTimeout(null, 1, MILLISECONDS)),
        Named.of("completeAsync", future -> future.completeAsync(() -> null, Runnable::run)),
        Named.of("obtrude", future -> future.obtrudeValue(null)));
  }

  @ParameterizedTest
  @MethodSource("waysToGiveUp")
  void aTaskThatIsGivenUpNeverStartsAndFreesItsPlace(Consumer<CompletableFuture<Void>> giveUp)
      throws Exception {
    for (MillraceExecutor pool : poolsWithTwoPlaces()) {
      Gate busy = fixture.occupy(pool, 1);
      Task ahead = Task.empty();
      pool.execute(ahead);
      Letter task = new Letter();
      CompletableFuture<Void> future = pool.submitCompletable(task);

      giveUp.accept(future);
      Await.until("it is done", future::isDone);

      assertThat(pool.getQueue()).containsExactly(ahead);
      CompletableFuture<Integer> next = pool.submitCompletable(() -> 7);
      busy.open();
      assertThat(PoolFixture.get(next)).isEqualTo(7);
      assertThat(task.fates).isEmpty();
    }
  }

  @Test
  void aPlaceFarBackInALongQueueIsFreeWhenItIsNeeded() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 5_001));
    fixture.occupy(pool, 1);
    ContractFixture.executeEmpty(pool, 5_000);

    pool.submitCompletable(Task.empty()).cancel(false);

    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isTrue();
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyACancelThatAsksForItInterrupts(boolean mayInterrupt) {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1));
    Gate gate = fixture.gate();
    Task task = Task.of(gate::pass);
    CompletableFuture<Void> future = pool.submitCompletable(task);
    gate.awaitArrivals(1);

    assertThat(future.cancel(mayInterrupt)).isTrue();
    gate.open();

    assertThat(task.awaitRun().endedInterrupted()).isEqualTo(mayInterrupt);
    assertThat(future).isCancelled();
  }

  @Test
  void aDropSaysWhy() {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 1)
                .expireAfter(Duration.ofHours(1))
                .rejection(Rejections.discardOldest()));
    fixture.occupy(pool, 1);
    CompletableFuture<Integer> evicted = pool.submitCompletable(() -> 1);
    Letter letter = new Letter();
    CompletableFuture<Void> overdue = pool.submitCompletable(letter);
    assertDropped(evicted, DropReason.DISCARDED, "discarded");

    pool.resize(limits -> limits.withExpireAfter(Duration.ofMillis(1)));
    assertDropped(overdue, DropReason.EXPIRED, "expireAfter");
    assertThat(letter.fates).containsExactly(DropReason.EXPIRED);

    pool.resize(limits -> limits.withExpireAfter(null));
    CompletableFuture<Integer> left = pool.submitCompletable(() -> 1);
    pool.shutdownGracefully(Duration.ZERO);
    assertDropped(left, DropReason.SHUTDOWN, "shutdown");
  }

  @Test
  void everyPoolAnswersAtShutdownNowAndUnderTheJdksPolicies() {
    for (MillraceExecutor pool : poolsWithTwoPlaces()) {
      fixture.occupy(pool, 1);
      pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
      List<CompletableFuture<Integer>> futures =
          Stream.generate(() -> pool.submitCompletable(() -> 1)).limit(3).toList();
      pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());

      assertDropped(futures.get(0), DropReason.DISCARDED, "discarded");
      assertDropped(pool.submitCompletable(() -> 1), DropReason.DISCARDED, "discarded");
      assertThat(pool.shutdownNow()).hasSize(2);
      assertDropped(futures.get(2), DropReason.SHUTDOWN, "shutdown");
    }
  }

  @Test
  void aHookOrADecoratorThatThrowsStrandsNobody() {
    PoolBuilder builder = fixture.builder(1, 1, 1).uncaughtExceptionHandler((thread, e) -> {});
    MillraceExecutor vetoing =
        fixture.own(
            new MillraceExecutor(builder) {
              @Override
              protected void beforeExecute(Thread thread, Runnable task) {
                new Planted.Fault().raise();
              }
            });
    MillraceExecutor decorating =
        fixture.build(builder.decorator(task -> new Planted.Fault()::raise));

    assertDropped(vetoing.submitCompletable(() -> 1), DropReason.DISCARDED, "discarded");
    Await.until("a plain future is cancelled", vetoing.submit(() -> 1)::isCancelled);
    Await.until("the future is cancelled", decorating.submitCompletable(() -> 1)::isCancelled);
  }

  @Test
  void aFailureIsCountedLabelledAndHeard() {
    List<String> heard = new CopyOnWriteArrayList<>();
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 1)
                .label(task -> "pricing")
                .onFailure((label, e) -> heard.add(label + ": " + e.getMessage())));

    CompletableFuture<Integer> future =
        pool.submitCompletable(
            () -> {
              throw new IOException("no route");
            });

    assertThatThrownBy(() -> PoolFixture.get(future)).hasCauseExactlyInstanceOf(IOException.class);
    assertThat(future.handle((value, e) -> e).join()).isInstanceOf(CompletionException.class);
    assertThat(heard).containsExactly("pricing: no route");
    assertThat(pool.stats().failed()).isEqualTo(1);
  }

  @Test
  void aDirectHandOffIsFreeOnceJoinHasReturned() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 0));

    for (int i = 0; i < 20_000; i++) {
      assertThat(pool.submitCompletable(() -> 1).join()).isEqualTo(1);
    }
  }

  @Test
  void aWorkerThatRunsADependentStageIsNotIdle() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 2, 9).growth(Growth.THREADS_FIRST));
    Gate task = fixture.gate();
    Gate dependent = fixture.gate();
    CompletableFuture.allOf(pool.submitCompletable(task::pass)).thenRun(dependent::pass);
    task.open();
    dependent.awaitArrivals(1);

    assertThat(PoolFixture.get(pool.submitCompletable(() -> 1))).isEqualTo(1);
  }

  @Test
  void aFinishedFutureKeepsNeitherItsTaskNorItsPool() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1).growth(Growth.THREADS_FIRST));
    Task task = Task.empty();
    CompletableFuture<Void> future = pool.submitCompletable(task);

    ContractFixture.finish(pool);

    assertThat(ObjectGraph.reachableFrom(future)).noneMatch(each -> each == task || each == pool);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theJdksCallerRunsPolicyStrandsNobodyAfterAShutdown(boolean fromBuilder) {
    MillraceExecutor pool =
        fromBuilder
            ? fixture.build(fixture.builder(1, 1, 1))
            : fixture.over(new MillraceQueue<>(1));
    pool.setRejectedExecutionHandler(new CallerRunsPolicy());
    pool.shutdown();
    Letter letter = new Letter();

    CompletableFuture<String> result = pool.submitCompletable(() -> "sent");
    pool.execute(letter);

    assertThat(result).isCompletedExceptionally();
    assertThat(letter.fates).containsExactly(DropReason.SHUTDOWN);
  }

  @Test
  void aPoolDoesNotTerminateBeforeShutdownNowHasAnsweredItsCallers() throws Exception {
    AtomicBoolean answeredAtTheEnd = new AtomicBoolean();
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 10));
    Gate busy = fixture.gate();
    Thread worker =
        PoolFixture.get(pool.submit(Thread::currentThread)); // It is the pool's only thread.
    pool.execute(busy::pass);
    busy.awaitArrivals(1);
    pool.execute(
        new Letter(
            () -> {
              busy.open();
              Await.ended(worker);
            }));
    CompletableFuture<String> second = pool.submitCompletable(() -> "sent");
    pool.onTermination(() -> answeredAtTheEnd.set(second.isDone()));

    pool.shutdownNow();
    Await.termination(pool);

    assertThat(answeredAtTheEnd).isTrue();
  }

  @Test
  void givingUpTheOldestTasksDoesNotCopyAUsersQueueEachTime() {
    int tasks = 2_000;
    AtomicLong copied = new AtomicLong();
    MillraceExecutor pool =
        fixture.over(
            new LinkedBlockingQueue<>() {
              @Override
              public <T> T[] toArray(T[] array) {
                copied.addAndGet(size());
                return super.toArray(array);
              }
            });
    fixture.occupy(pool, 1);
    pool.execute(() -> {});
    List<Future<?>> results = new ArrayList<>();
    for (int i = 0; i < tasks; i++) {
      results.add(pool.submitCompletable(() -> "sent"));
    }

    results.forEach(result -> result.cancel(false));

    assertThat(copied).hasValueLessThan(10L * tasks);
  }

  @Test
  void aDirectHandOffIsFreeOnceJoinHasReturnedOnAFutureWithATimeOut() {
    Gate hook = fixture.gate();
    Gate task = fixture.gate();
    MillraceExecutor pool =
        fixture.own(
            fixture
                .builder(1, 1, 0)
                .build(
                    builder ->
                        new MillraceExecutor(builder) {
                          @Override
                          protected void afterExecute(Runnable done, Throwable failure) {
                            hook.pass();
                          }
                        }));
    CompletableFuture<Void> result = pool.submitCompletable(task::pass).orTimeout(1, HOURS);
    task.open();
    result.join();

    assertThatCode(() -> pool.execute(() -> {})).doesNotThrowAnyException();
  }

  @Test
  void aCompletableTaskThatIsCancelledThroughTheQueueFreesItsPlace() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 2));
    fixture.occupy(pool, 1);
    pool.execute(() -> {});
    pool.submitCompletable(() -> "sent");

    ((Future<?>) pool.getQueue().toArray()[1]).cancel(false);

    assertThatCode(() -> pool.execute(() -> {})).doesNotThrowAnyException();
  }

  private List<MillraceExecutor> poolsWithTwoPlaces() {
    return Stream.of(
            new MillraceExecutor(1, 1, 1, HOURS, new MillraceQueue<>(2)),
            new MillraceExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(2)),
            fixture.builder(1, 1, 2).build(),
            fixture.builder(1, 1, 2).queueing(Queueing.PRIORITY).build(),
            fixture
                .builder(1, 1, 2)
                .growth(Growth.THREADS_FIRST)
                .decorator(task -> () -> task.run())
                .build())
        .map(fixture::own)
        .toList();
  }

  private static void assertDropped(Future<?> future, DropReason reason, String word) {
    assertThatThrownBy(() -> PoolFixture.get(future))
        .cause()
        .hasMessageContaining(word)
        .isInstanceOfSatisfying(
            TaskDroppedException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
