package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.millrace.policy.Decorators;
import dev.millrace.policy.Growth;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each pool has a decorator, so that a policy has to find the future behind it. */
@ParameterizedClass(name = "{0}")
@EnumSource(Growth.class)
class RejectionsTest {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter Growth growth;
  private final AtomicInteger decorations = new AtomicInteger();
  private Gate gate;
  private Future<?> oldest;

  @AfterEach
  void forget() {
    USER.remove();
  }

  @Test
  void theLastFreeWorkerIsNotLeftWaitingForItself() throws Exception {
    MillraceExecutor pool = fixture.build(builder(2, 1, Rejections.waitUpTo(Duration.ofHours(1))));
    Gate both = fixture.gate();
    Callable<Boolean> parent =
        () -> {
          both.pass();
          return ContractFixture.tryExecute(pool, Task.empty());
        };
    Future<Boolean> first = pool.submit(parent);
    Future<Boolean> second = pool.submit(parent);
    both.awaitArrivals(2);
    pool.execute(Task.empty());

    both.open();

    assertThat(List.of(PoolFixture.get(first), PoolFixture.get(second))).contains(false);
  }

  @Test
  void aWaiterTakesASlotThatIsGivenUp() throws Exception {
    Gate leaving = fixture.gate();
    AtomicBoolean stall = new AtomicBoolean();
    PoolBuilder builder =
        fixture
            .builder(1, 2, 1)
            .keepAlive(Duration.ZERO)
            .rejection(Rejections.waitUpTo(Duration.ofHours(1)));
    // The second thread holds its slot while it is being made, and then fails to start. The
    // factory throws, so that its submitter leaves: one that waited too could win the slot.
    MillraceExecutor pool =
        fixture.build(
            builder.threadFactory(
                body -> {
                  if (stall.getAndSet(false)) {
                    leaving.pass();
                    throw new IllegalStateException("No thread");
                  }
                  return fixture.newThread(body);
                }));
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());
    stall.set(true);
    fixture.start(() -> pool.execute(Task.empty()));
    leaving.awaitArrivals(1);
    Task waiter = Task.empty();
    fixture.start(() -> pool.execute(waiter)).blocked();

    leaving.open();

    waiter.awaitRun();
  }

  @Test
  void callerRunsUntilAShutdown() throws Exception {
    MillraceExecutor pool = full(Rejections.callerRuns());

    assertThat(PoolFixture.get(pool.submit(Thread::currentThread)))
        .isSameAs(Thread.currentThread());
    pool.shutdown();
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
  }

  @Test
  void aTaskThatIsHandedOverKeepsItsContextAndIsDecoratedOnce() throws Exception {
    MillraceExecutor pool = full(Rejections.handOverTo(fixture.build(fixture.builder(1, 1, 1))));
    USER.set("ada");

    assertThat(PoolFixture.get(pool.submit(USER::get))).isEqualTo("ada");
    assertThat(decorations).hasValue(1);
  }

  @Test
  void aTaskThatIsDroppedAfterAHandOverIsCancelled() {
    MillraceExecutor spare =
        fixture.build(fixture.builder(1, 1, 0).rejection(Rejections.discard()));
    fixture.occupy(spare, 1);
    MillraceExecutor pool = full(Rejections.handOverTo(spare));

    assertNobodyHangs(pool);
  }

  @Test
  void aFallbackMayRunTheTaskOrLetItBeCancelled() throws Exception {
    MillraceExecutor pool = full(Rejections.fallback(Runnable::run));
    assertThat(PoolFixture.get(pool.submit(() -> 7))).isEqualTo(7);

    pool.setRejectedExecutionHandler(Rejections.fallback(task -> {}));
    assertNobodyHangs(pool);
  }

  @Test
  void aDiscardLeavesNobodyHanging() {
    assertNobodyHangs(full(Rejections.discard()));
  }

  @Test
  void discardOldestCancelsTheHeadAndQueuesTheNewcomer() throws Exception {
    MillraceExecutor pool = full(Rejections.discardOldest());
    USER.set("ada");

    Future<String> newcomer = pool.submit(USER::get);

    assertThat(oldest).isCancelled();
    gate.open();
    assertThat(PoolFixture.get(newcomer)).isEqualTo("ada");
    assertThat(decorations).hasValue(1);
  }

  @Test
  void invokeAnyReturnsWhenItsQueuedTaskIsPushedOut() {
    MillraceExecutor pool = full(Rejections.discardOldest());
    Call<Integer> caller = fixture.call(() -> pool.invokeAny(List.of(() -> 1)));
    Await.until(
        "the caller's task is queued", () -> oldest.isCancelled() && !pool.getQueue().isEmpty());

    pool.execute(Task.empty());

    assertThat(caller.failure()).isInstanceOf(ExecutionException.class);
  }

  @Test
  void discardOldestEndsWhereItCanMakeNoRoom() {
    MillraceExecutor direct = fixture.build(builder(1, 0, Rejections.discardOldest()));
    fixture.occupy(direct, 1);
    ThreadPoolExecutor jdk =
        fixture.own(
            new ThreadPoolExecutor(
                1,
                1,
                1,
                HOURS,
                new SynchronousQueue<>(),
                fixture::newThread,
                Rejections.discardOldest()));
    fixture.occupy(jdk, 1);
    MillraceExecutor closed = full(Rejections.discardOldest());
    closed.shutdown();

    assertThat(List.of(direct, jdk, closed)).allMatch(pool -> pool.submit(() -> {}).isCancelled());
    assertThat(oldest).isNotCancelled();
  }

  @Test
  void aHandlerOfYourOwnSeesTheSubmittedObjectAndMayDelegate() {
    List<Runnable> seen = new ArrayList<>();
    MillraceExecutor pool =
        full(
            (task, source) -> {
              seen.add(task);
              Rejections.callerRuns().rejectedExecution(task, source);
            });
    Task task = Task.empty();

    pool.execute(task);

    assertThat(seen).containsExactly(task);
    assertThat(task.runs()).isEqualTo(1);
    assertThat(decorations).hasValue(1);
  }

  private void assertNobodyHangs(ExecutorService pool) {
    List<Callable<Integer>> two = List.of(() -> 1, () -> 2);

    assertThat(pool.submit(() -> 1)).isCancelled();
    assertThatCode(
            () ->
                assertThat(fixture.call(() -> pool.invokeAll(two)).result())
                    .allMatch(Future::isCancelled))
        .doesNotThrowAnyException();
    assertThat(fixture.call(() -> pool.invokeAny(two)).failure())
        .isInstanceOf(ExecutionException.class);
    CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
    Future<Integer> dropped = service.submit(() -> 1);
    assertThat(service.poll()).isSameAs(dropped).isCancelled();
  }

  private MillraceExecutor full(RejectedExecutionHandler handler) {
    MillraceExecutor pool = fixture.build(builder(1, 1, handler));
    gate = fixture.occupy(pool, 1);
    oldest = pool.submit(() -> {});
    decorations.set(0);
    return pool;
  }

  private PoolBuilder builder(int threads, int capacity, RejectedExecutionHandler handler) {
    return fixture
        .builder(threads, threads, capacity)
        .growth(growth)
        .rejection(handler)
        .decorator(Decorators.carrying(USER))
        .decorator(
            task -> {
              decorations.incrementAndGet();
              return task;
            });
  }

  @Test
  void invokeAnyIsRefusedWhereItsFutureCannotBeReached() {
    ThreadPoolExecutor jdk =
        fixture.own(
            new ThreadPoolExecutor(
                1,
                1,
                1,
                HOURS,
                new SynchronousQueue<>(),
                fixture::newThread,
                Rejections.discard()));
    fixture.occupy(jdk, 1);

    assertThat(fixture.call(() -> jdk.invokeAny(List.of(() -> 1))).failure())
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void aHugelyNegativeTimeOutDoesNotWait() throws Exception {
    MillraceExecutor pool = full(Rejections.abort());

    assertThat(
            fixture.call(() -> pool.getQueue().offer(Task.empty(), Long.MIN_VALUE, DAYS)).result())
        .isFalse();
  }
}
