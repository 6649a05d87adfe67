package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolOverloadedException;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code perKey} and {@code forKey}. {@code KeysModelTest} has their races. */
@SuppressWarnings("FutureReturnValueIgnored")
class KeysTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final List<String> ran = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @EnumSource
  void theTasksOfAKeyRunInOrderAndSeeEachOthersWrites(Growth growth) throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(2, 4, 50_000).growth(growth).perKey(1, 50_000));
    int[] next = new int[7];
    AtomicInteger outOfOrder = new AtomicInteger();

    for (int i = 0; i < 49_000; i++) {
      int key = i % next.length;
      int expected = i / next.length;
      pool.forKey("key " + key)
          .execute(() -> outOfOrder.addAndGet(next[key]++ == expected ? 0 : 1));
    }
    ContractFixture.finish(pool);

    assertThat(outOfOrder).hasValue(0);
    assertThat(next).containsOnly(7_000);
    assertThat(pool.stats().keys()).hasValue(0);
    assertThat(pool.stats().submitted()).isEqualTo(49_000);
  }

  @Test
  void aKeyIsABulkheadAndOnlyItsOwnTasksAreRefused() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(4, 4, 100).perKey(2, 3));
    fixture.occupy(pool.forKey("noisy"), 2);
    List<Task> waiting = Task.empty(3);
    waiting.forEach(pool.forKey("noisy")::execute);

    assertThatThrownBy(() -> pool.forKey("noisy").execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("the key \"noisy\"")
        .hasMessageContaining("perKey(2, 3)");
    assertThat(PoolFixture.get(pool.forKey("quiet").submit(() -> "ran"))).isEqualTo("ran");
    assertThat(PoolFixture.get(pool.submit(() -> "no key"))).isEqualTo("no key");
    assertThat(pool.getQueue()).containsExactlyElementsOf(waiting);
    Await.until(
        "the quiet key's worker has let go of it", () -> pool.stats().keys().orElseThrow() == 1);
    assertThat(pool.stats().toMap()).containsEntry("waitingForKey", 3).containsEntry("keys", 1);
  }

  @Test
  void aTaskThatWaitsForAWorkerCountsAgainstItsKey() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 100).perKey(1, 2));
    fixture.occupy(pool, 1);
    Task.empty(2).forEach(pool.forKey("a")::execute);

    assertThatThrownBy(() -> pool.forKey("a").execute(Task.empty())).hasMessageContaining("perKey");
  }

  @ParameterizedTest
  @CsvSource({"1, 1, x a x, a", "4, 2, x x a a b x, x"})
  void idleWorkersCountOnlyForTheKeysWhoseTurnItIs(
      int threads, int running, String accepted, String refused) {
    Gate start = fixture.gate();
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(threads, threads, 100)
                .perKey(running, 1)
                .threadFactory(PoolFixture.startingAt(start))
                .prestart(true));

    Arrays.stream(accepted.split(" ")).forEach(key -> pool.forKey(key).execute(Task.empty()));

    assertThatThrownBy(() -> pool.forKey(refused).execute(Task.empty()))
        .hasMessageContaining("perKey");
    start.open();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void keysTakeTurns(int running) throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 100).perKey(running, 10));
    Gate gate = fixture.occupy(pool, 1);
    List.of("a1", "a2", "a3", "b1", "b2").forEach(name -> submit(pool, name));
    pool.execute(() -> ran.add("x1"));
    pool.execute(() -> ran.add("x2"));

    gate.open();
    ContractFixture.finish(pool);

    assertThat(ran).containsExactly("a1", "b1", "x1", "a2", "b2", "x2", "a3");
  }

  @Test
  void aQueueThatOneKeyHasFilledStillLetsAnotherUseAFreeWorker() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(2, 2, 3).perKey(1, 100));
    fixture.occupy(pool.forKey("a"), 1);
    Task.empty(3).forEach(pool.forKey("a")::execute);

    assertThatThrownBy(() -> submit(pool, "a4")).hasMessageContaining("queue is full");
    for (int i = 0; i < 1_000; i++) {
      PoolFixture.get(pool.forKey("b").submit(Task.empty()));
    }
  }

  @Test
  void aKeyThatMayNotWaitHasRoomOnceItsCallerHasTheResult() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(2, 2, 1).perKey(1, 0));
    for (int i = 0; i < 5_000; i++) {
      PoolFixture.get(pool.forKey("a").submit(Task.empty()));
    }
    fixture.occupy(pool.forKey("a"), 1);

    assertThatThrownBy(() -> submit(pool, "a1")).hasMessageContaining("perKey(1, 0)");
  }

  @ParameterizedTest
  @EnumSource
  void tasksThatWaitForTheirKeyStartNoThread(Growth growth) {
    MillraceExecutor pool = fixture.build(fixture.builder(2, 8, 5).growth(growth).perKey(1, 100));
    fixture.occupy(pool.forKey("a"), 1);
    Task.empty(5).forEach(pool.forKey("a")::execute);
    assertThatThrownBy(() -> submit(pool, "a6")).isInstanceOf(RejectedExecutionException.class);
    pool.resize(limits -> limits.withThreads(8, 16));
    assertThat(pool.getLargestPoolSize()).isEqualTo(1);

    IntStream.range(0, 15).forEach(key -> fixture.occupy(pool.forKey(key), 1));

    assertThat(pool.getPoolSize()).isEqualTo(16);
  }

  @Test
  void aKeyGoesOnAfterAThrowACancelARemovalAndAnExpiry() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(2, 2, 10)
                .perKey(1, 10)
                .timing()
                .uncaughtExceptionHandler((t, e) -> {}));
    PoolView key = pool.forKey("a");
    Gate gate = fixture.occupy(key, 1);
    Task removed = Task.empty();
    Letter expires = new Letter();
    key.execute(
        () -> {
          throw new IllegalStateException("planted");
        });
    submit(pool, "a1");
    key.submit(removed).cancel(false);
    key.submitCompletable(removed).cancel(false);
    key.execute(removed);
    key.within(Duration.ofMillis(200)).execute(expires);
    submit(pool, "a2");

    assertThat(pool.remove(removed)).isTrue();
    assertThat(expires.awaitFate()).containsExactly(DropReason.EXPIRED);
    assertThat(ran).isEmpty();
    gate.open();
    ContractFixture.finish(pool);

    assertThat(ran).containsExactly("a1", "a2");
    assertThat(removed.runs()).isZero();
  }

  @Test
  void shutdownRunsTheWaitingTasksAndShutdownNowReturnsThemInOrder() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(3, 3, 10).prestart(true).perKey(1, 10));
    Gate first = fixture.occupy(pool.forKey("a"), 1);
    Gate second = fixture.gate();
    pool.forKey("a").execute(second::pass);
    List<Task> left = Task.empty(3);
    left.forEach(pool.forKey("a")::execute);

    pool.shutdown();
    first.open();
    second.awaitArrivals(1);

    assertThat(pool.shutdownNow()).containsExactlyElementsOf(left);
  }

  @Test
  void whoeverTakesFromTheQueueGetsTheOldestAndHoldsUpNoKey() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 10).perKey(1, 10));
    Gate gate = fixture.occupy(pool.forKey("a"), 1);
    List<Task> tasks = Task.empty(5);
    for (int i = 0; i < tasks.size(); i++) {
      pool.forKey(i % 2 == 0 ? "a" : "b").execute(tasks.get(i));
    }
    submit(pool, "b1");
    BlockingQueue<Runnable> queue = pool.getQueue();

    List<Runnable> taken =
        new ArrayList<>(List.of(queue.poll(), queue.take(), queue.poll(1, SECONDS)));
    queue.drainTo(taken, 2);
    gate.open();
    ContractFixture.finish(pool);

    assertThat(taken).containsExactlyElementsOf(tasks);
    assertThat(ran).containsExactly("b1");
    assertThat(queue.poll(1, MILLISECONDS)).isNull();
  }

  @Test
  void theOldestTaskToBeDiscardedIsOneOfTheFloodsOwn() throws Exception {
    for (RejectedExecutionHandler policy :
        List.of(Rejections.discardOldest(), new ThreadPoolExecutor.DiscardOldestPolicy())) {
      ran.clear();
      MillraceExecutor pool =
          fixture.build(fixture.builder(1, 1, 9).perKey(1, 2).rejection(policy));
      Gate gate = fixture.occupy(pool, 1);
      List.of("b1", "a1", "a2", "a3", "a4").forEach(name -> submit(pool, name));

      gate.open();
      ContractFixture.finish(pool);

      assertThat(ran).containsExactly("b1", "a3", "a4");
    }
  }

  @Test
  void noPolicyRunsATaskOutOfItsTurn() {
    MillraceExecutor pool = fixture.build(fixture.builder(2, 2, 9).perKey(1, 0));
    fixture.occupy(pool.forKey("a"), 1);
    List<RejectedExecutionHandler> elsewhere =
        List.of(
            Rejections.callerRuns(),
            Rejections.handOverTo(Runnable::run),
            new ThreadPoolExecutor.CallerRunsPolicy() {});

    for (RejectedExecutionHandler policy : elsewhere) {
      assertThatIllegalStateException()
          .isThrownBy(fixture.builder(1, 1, 1).perKey(1, 1).rejection(policy)::build)
          .withMessageMatching("(?i).*(callerRuns|handOverTo).* with perKey.*waitUpTo");
      pool.setRejectedExecutionHandler(policy);
      assertThatThrownBy(() -> submit(pool, "a1")).hasMessageContaining("outside its pool");
    }
    pool.setRejectedExecutionHandler(Rejections.fallback(Runnable::run));
    assertThatThrownBy(() -> submit(pool, "a1")).hasMessageContaining("outside its pool");
    assertThat(ran).isEmpty();
  }

  @Test
  void aTaskThatAHandlerSubmitsAgainKeepsItsKeyAndOtherTasksGetNone() throws Exception {
    Task other = Task.empty();
    RejectedExecutionHandler again =
        (task, pool) -> {
          pool.execute(other);
          pool.getQueue().poll();
          pool.execute(task);
        };
    MillraceExecutor pool = fixture.build(fixture.builder(3, 3, 9).perKey(1, 1).rejection(again));
    Gate gate = fixture.occupy(pool.forKey("a"), 1);
    submit(pool, "a1");

    submit(pool, "a2");

    other.awaitRun();
    assertThat(pool.stats().waitingForKey()).isEqualTo(1);
    gate.open();
    ContractFixture.finish(pool);
    assertThat(ran).containsExactly("a2");
  }

  @Test
  void aSubmitterMayWaitForRoomInAKeyUnlessItIsThatKeysTask() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(2, 2, 9)
                .perKey(1, 1)
                .rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    Gate gate = fixture.gate();
    Future<?> first =
        pool.forKey("a")
            .submit(
                () -> {
                  gate.pass();
                  submit(pool, "a9");
                });
    submit(pool, "a1");
    Call<?> waiting = fixture.call(() -> pool.forKey("a").submit(() -> ran.add("a2")).get());
    waiting.blocked();

    gate.open();

    waiting.result();
    assertThatThrownBy(first::get).hasMessageContaining("cannot wait for room in its own key");
    assertThat(ran).containsExactly("a1", "a2");
  }

  @Test
  void anOverrideOfExecuteSeesTheTasksOfViewsAndMayWrapThem() throws Exception {
    class Wrapping extends MillraceExecutor {
      Wrapping(PoolBuilder builder) {
        super(builder);
      }

      @Override
      public void execute(Runnable task) {
        super.execute(
            () -> {
              ran.add("wrapped");
              task.run();
            });
      }
    }
    MillraceExecutor pool = fixture.own(fixture.builder(2, 2, 9).perKey(1, 1).build(Wrapping::new));
    fixture.occupy(pool.forKey("a"), 1);
    submit(pool, "a1");

    PoolFixture.get(pool.submit(() -> ran.add("no key")));

    assertThat(ran).containsExactly("wrapped", "wrapped", "no key");
    assertThat(pool.stats().waitingForKey()).isEqualTo(1);
  }

  @Test
  void shedLoadRefusesTheTasksOfAStuckKeyAndNoOthers() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(2, 2, 1_000).perKey(1, 1_000).shedLoad(Duration.ofMillis(20)));
    fixture.occupy(pool.forKey("a"), 1);
    submit(pool, "a1");
    Await.until("it has waited", () -> pool.stats().oldestWait().orElseThrow().toMillis() > 40);

    Await.until("it is refused", () -> catchThrowable(() -> submit(pool, "a2")) != null);

    assertThatThrownBy(() -> submit(pool, "a3"))
        .isInstanceOf(PoolOverloadedException.class)
        .hasMessageContaining("for the key \"a\"");
    for (int i = 0; i < 1_000; i++) {
      PoolFixture.get(pool.forKey("b").submit(Task.empty()));
    }
    assertThat(pool.stats().shedding()).isFalse();
  }

  @Test
  void underQueueFirstThePoolGrowsOnceItsKeysHaveFilledTheQueue() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 8, 16).perKey(1, 10));
    Gate gate = fixture.gate();

    for (int i = 0; i < 8 + 16; i++) {
      pool.forKey(i % 8).execute(gate::pass);
    }

    gate.awaitArrivals(8);
  }

  @Test
  void aBurstHasRoomForTheTasksThatFreeWorkersHaveYetToTake() {
    MillraceExecutor pool = fixture.build(fixture.builder(4, 4, 99).perKey(8, 4));
    Gate asleep = fixture.gate();
    pool.setThreadFactory(
        worker ->
            fixture.newThread(
                () -> {
                  asleep.pass();
                  worker.run();
                }));

    Task.empty(8).forEach(pool.forKey("a")::execute);

    assertThatThrownBy(() -> submit(pool, "a9")).hasMessageContaining("perKey(8, 4)");
  }

  @Test
  void whereNoTaskMayWaitABusyPoolIsNotTheKeysFault() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 9).perKey(1, 0));
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());

    assertThatThrownBy(() -> submit(pool, "a1")).hasMessageContaining("no thread is free");
    pool.setRejectedExecutionHandler(Rejections.discardOldest());
    submit(pool, "a2");
    assertThat(pool.getQueue()).hasSize(1);
  }

  @Test
  void keysOfSeveralClassesWithOneHashKeepOneLaneEach() {
    for (int round = 0; round < 200; round++) {
      List<Object> keys = new ArrayList<>(List.of(0, "", 0.0, List.of(-31)));
      LongStream.range(0, 40).forEach(half -> keys.add(half << 32 | half));
      Collections.shuffle(keys, new Random(round));
      MillraceExecutor pool =
          fixture.builder(1, 1, 999).perKey(1, 9).threadFactory(worker -> null).build();

      Stream.concat(keys.stream(), keys.stream())
          .forEach(key -> pool.forKey(key).execute(() -> {}));

      assertThat(pool.stats().keys()).hasValue(keys.size());
    }
  }

  @Test
  @Tag("slow")
  void aBacklogThatHasDrainedIsNoReasonToRefuse() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 999).perKey(1, 999).timing());
    Gate slow = fixture.occupy(pool.forKey("a"), 1);
    Gate last = fixture.gate();
    Task.empty(500).forEach(pool.forKey("a")::execute);
    pool.forKey("a").execute(last::pass);
    submit(pool, "a1");
    Await.until("it has waited", () -> pool.stats().oldestWait().orElseThrow().toMillis() > 1_500);
    slow.open();
    last.awaitArrivals(1);

    pool.forKey("a").within(Duration.ofMillis(700)).execute(Task.empty());

    assertThat(pool.getQueue()).hasSize(2);
  }

  @Test
  void aKeyThatIsDoneIsForgotten() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 20_000).perKey(1, 1));
    Gate gate = fixture.occupy(pool, 1);
    List<WeakReference<Object>> keys = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      Object key = new Object();
      keys.add(new WeakReference<>(key));
      pool.forKey(key).execute(() -> {});
    }
    assertThat(pool.stats().keys()).hasValue(20_000);

    gate.open();

    Await.collected(keys);
    assertThat(pool.stats().keys()).hasValue(0);
  }

  @Test
  void aFaultyKeyHarmsOnlyItsSubmitter() throws Exception {
    AtomicBoolean broken = new AtomicBoolean();
    class Faulty {
      @Override
      public int hashCode() {
        return broken.get() ? Integer.parseInt("no hash") : 1;
      }

      @Override
      public boolean equals(Object other) {
        return broken.get() ? Integer.parseInt("no equals") > 0 : this == other;
      }

      @Override
      public String toString() {
        throw new IllegalStateException("no text");
      }
    }
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 9).perKey(1, 1));
    Gate gate = fixture.occupy(pool, 1);
    PoolView first = pool.forKey(new Faulty());
    PoolView unused = pool.forKey(new Faulty());
    first.execute(() -> ran.add("first"));
    pool.forKey(new Faulty()).execute(() -> ran.add("second"));
    assertThatThrownBy(() -> first.execute(Task.empty())).hasMessageContaining("Faulty");

    broken.set(true);

    assertThatThrownBy(() -> pool.forKey(new Faulty())).hasMessageContaining("no hash");
    assertThatThrownBy(() -> unused.execute(Task.empty())).hasMessageContaining("no equals");
    gate.open();
    ContractFixture.finish(pool);
    assertThat(ran).containsExactly("first", "second");
  }

  @Test
  void whatDoesNotCombineIsRefusedByName() {
    assertThatIllegalStateException()
        .isThrownBy(() -> fixture.build(fixture.builder(1, 1, 1)).forKey("a"))
        .withMessageContaining("perKey");
    assertThatIllegalArgumentException().isThrownBy(() -> fixture.builder(1, 1, 1).perKey(0, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> fixture.builder(1, 1, 1).perKey(1, -1));
    Map.of(
            "direct hand-off", fixture.builder(1, 1, 0),
            "slack", fixture.builder(1, 1, 1).slack(Duration.ofMillis(1)),
            "PRIORITY", fixture.builder(1, 1, 1).queueing(Queueing.PRIORITY),
            "WORK_STEALING", fixture.builder(1, 1, 1).queueing(Queueing.WORK_STEALING))
        .forEach(
            (name, builder) ->
                assertThatIllegalStateException()
                    .isThrownBy(builder.perKey(1, 1)::build)
                    .withMessageContainingAll(name, "perKey"));
  }

  /** The first letter of the name is the key. */
  private void submit(MillraceExecutor pool, String name) {
    pool.forKey(name.substring(0, 1)).execute(() -> ran.add(name));
  }
}
