package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code expireAfter}. {@code TimeBoundsModelTest} has its races. */
@SuppressWarnings("FutureReturnValueIgnored")
class ExpiryTest {
  private static final Duration BOUND = Duration.ofMillis(5);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @OnEachOrder
  void tasksExpireWhileEveryWorkerHangsAndGiveUpTheirPlaces(Growth growth, Queueing queueing)
      throws Exception {
    MillraceExecutor pool =
        fixture.build(builder().growth(growth).queueing(queueing).decorator(ExpiryTest::wrap));
    Gate hung = hang(pool);
    Task awaited = Task.empty();
    Letter letter = new Letter();

    for (int round = 0; round < 2; round++) {
      pool.execute(letter);
      Future<?> future = pool.submit(awaited);
      assertThatThrownBy(() -> PoolFixture.get(future)).isInstanceOf(CancellationException.class);
      Await.until("the queue is empty", () -> pool.getQueue().isEmpty());
    }
    hung.open();
    ContractFixture.finish(pool);

    PoolStats stats = pool.stats();
    assertThat(awaited.runs()).isZero();
    assertThat(letter.fates).containsExactly(DropReason.EXPIRED, DropReason.EXPIRED);
    assertThat(List.of(stats.submitted(), stats.completed(), stats.expired(), stats.late()))
        .containsExactly(5L, 1L, 4L, 0L);
    assertThat(stats.toString()).contains("4 expired");
  }

  @OnEachOrder
  void aTaskThatNobodyIsKnownToWaitForRunsLate(Growth growth, Queueing queueing) throws Exception {
    MillraceExecutor pool =
        fixture.build(builder().queueCapacity(4).growth(growth).queueing(queueing));
    Gate hung = hang(pool);
    Task task = Task.empty();
    pool.execute(task);
    pool.submit(task);
    pool.execute(new FutureTask<>(task, null));

    pool.purge(); // The pool's own looks at a future must not count as a caller's.
    pool.stats();
    awaitExpiryOfOneMore(pool);
    hung.open();
    ContractFixture.finish(pool);

    assertThat(task.runs()).isEqualTo(3);
    assertThat(pool.stats().late()).isEqualTo(3);
    assertThat(pool.stats().toMap()).containsEntry("late", 3L).containsEntry("expired", 1L);
    assertThat(pool.stats().toString()).contains("1 expired, 3 late");
  }

  @Test
  void aFutureExpiresOnceItsCallerAsksHoweverLate() {
    MillraceExecutor pool = fixture.build(builder());
    hang(pool);
    Future<?> first = pool.submit(Task.empty());
    awaitExpiryOfOneMore(pool);
    assertThat(pool.getQueue()).hasSize(1);

    Await.until("it expires", first::isDone);

    assertThat(first).isCancelled();
  }

  @Test
  void aLongHangStartsNoStreamOfThreads() throws Exception {
    MillraceExecutor pool = fixture.build(builder());
    Gate hung = hang(pool);
    pool.execute(Task.empty());
    Set<Thread> helpers = ConcurrentHashMap.newKeySet();

    for (int i = 0; i < 40; i++) {
      CountDownLatch told = new CountDownLatch(1);
      pool.execute(
          new Letter(
              () -> {
                helpers.add(Thread.currentThread());
                told.countDown();
              }));
      Await.until("it expires", () -> told.getCount() == 0);
    }

    // A step that comes just as the last one ends gets a second thread.
    assertThat(helpers).hasSizeLessThan(10).allMatch(Thread::isDaemon);
    hung.open();
    ContractFixture.finish(pool);
    helpers.forEach(Await::ended);
  }

  @OnEachOrder
  void aStageOfACompletableFutureRunsAndHoldsUpNoOtherExpiry(Growth growth, Queueing queueing)
      throws Exception {
    MillraceExecutor pool = fixture.build(builder().growth(growth).queueing(queueing));
    Gate hung = hang(pool);
    CompletableFuture<Integer> first = CompletableFuture.supplyAsync(() -> 1, pool);
    CompletableFuture<Integer> next =
        CompletableFuture.completedFuture(1).thenApplyAsync(one -> 2, pool);
    awaitExpiryOfOneMore(pool);

    hung.open();

    assertThat(List.of(PoolFixture.get(first), PoolFixture.get(next))).containsExactly(1, 2);
    assertThat(pool.stats().expired()).isEqualTo(1);
  }

  @Test
  void aStageThatAnotherPoolHandedOverRunsToo() throws Exception {
    MillraceExecutor pool = fixture.build(builder());
    MillraceExecutor closed =
        fixture.build(
            fixture
                .builder(1, 1, 1)
                .decorator(ExpiryTest::wrap)
                .rejection(Rejections.handOverTo(pool)));
    closed.shutdown();
    Gate hung = hang(pool);
    CompletableFuture<Integer> stage = CompletableFuture.supplyAsync(() -> 1, closed);
    Future<?> future = closed.submit(Task.empty());

    Await.until("the future expires", future::isCancelled);
    hung.open();

    assertThat(PoolFixture.get(stage)).isEqualTo(1);
  }

  @Test
  void theCallersOfInvokeAllAndInvokeAnyAreReleased() throws Exception {
    MillraceExecutor pool = fixture.build(builder());
    hang(pool);

    assertThat(fixture.call(() -> pool.invokeAll(List.of(() -> 1, () -> 2, () -> 3))).result())
        .allMatch(Future::isCancelled);
    assertThat(fixture.call(() -> pool.invokeAny(List.of(() -> 1))).failure())
        .isInstanceOf(ExecutionException.class);
  }

  @Test
  void aFutureThatASubclassHidesRuns() throws Exception {
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(builder()) {
              @Override
              public void execute(Runnable task) {
                super.execute(wrap(task));
              }
            });
    Gate hung = hang(pool);
    Future<Integer> hidden = pool.submit(() -> 1);
    Letter visible = new Letter();
    pool.getQueue().add(visible);

    assertThat(visible.awaitFate()).containsExactly(DropReason.EXPIRED);
    hung.open();

    assertThat(PoolFixture.get(hidden)).isEqualTo(1);
  }

  @Test
  void aWorkerChecksForItselfAndCallsNoHook() throws Exception {
    AtomicInteger hooks = new AtomicInteger();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(builder()) {
              @Override
              protected void beforeExecute(Thread thread, Runnable task) {
                hooks.incrementAndGet();
              }
            });
    Gate hung = hang(pool);
    Gate sweep = fixture.gate();
    pool.execute(new Letter(sweep::pass));
    sweep.awaitArrivals(1);
    Letter late = new Letter();
    pool.execute(late);
    long submitted = System.nanoTime();
    Await.until("it is overdue", () -> System.nanoTime() - submitted > BOUND.toNanos());

    hung.open();

    assertThat(late.awaitFate()).containsExactly(DropReason.EXPIRED);
    assertThat(hooks).hasValue(1);
  }

  @Test
  void shutdownNowInterruptsTheCallbackOfAnExpiredFuture() throws Exception {
    MillraceExecutor pool = fixture.build(builder());
    Gate hung = hang(pool);
    AtomicBoolean waiting = new AtomicBoolean();
    CompletableFuture<Void> interrupted = new CompletableFuture<>();
    pool.execute(
        new Letter(
            () -> {
              waiting.set(true);
              Await.until("it is interrupted", Thread::interrupted);
              interrupted.complete(null);
            }));
    Await.until("the callback waits", waiting::get);

    pool.shutdownNow();
    hung.open();

    PoolFixture.get(interrupted);
    Await.until("the pool terminates", pool::isTerminated);
  }

  @OnEachOrder
  void shutdownNowReturnsTheOverdueTasksBehindAnInterruptedCallback(
      Growth growth, Queueing queueing) {
    MillraceExecutor pool = fixture.build(builder().growth(growth).queueing(queueing));
    fixture.occupy(pool, 1);
    AtomicInteger callbacks = new AtomicInteger();
    Runnable waitIfFirst =
        () -> {
          boolean first = callbacks.incrementAndGet() == 1;
          while (first && !Thread.interrupted()) {
            LockSupport.park();
          }
        };
    for (int i = 0; i < 3; i++) {
      pool.execute(new Letter(waitIfFirst));
    }
    pool.resize(limits -> limits.withExpireAfter(BOUND));
    Await.until("the first callback waits", () -> callbacks.get() == 1);

    assertThat(pool.shutdownNow()).hasSize(2);
  }

  @Test
  void theInterruptForACallbackDoesNotReachTheTerminatedHook() throws Exception {
    CompletableFuture<Boolean> hookWasInterrupted = new CompletableFuture<>();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(builder()) {
              @Override
              protected void terminated() {
                hookWasInterrupted.complete(Thread.currentThread().isInterrupted());
              }
            });
    Gate hung = hang(pool);
    Gate callback = fixture.gate();
    pool.execute(new Letter(callback::pass));
    callback.awaitArrivals(1);

    pool.shutdownNow();
    hung.open();
    Await.until("the worker has gone", () -> pool.getPoolSize() == 0);
    callback.open();

    assertThat(PoolFixture.get(hookWasInterrupted)).isFalse();
  }

  @Test
  void aWorkerThatIsInACallbackDoesNotCountAsIdle() throws Exception {
    MillraceExecutor pool = fixture.build(builder().threads(1, 2).growth(Growth.THREADS_FIRST));
    pool.resize(limits -> limits.withThreads(1, 1));
    Gate hung = hang(pool);
    Gate helper = fixture.gate();
    pool.execute(new Letter(helper::pass));
    helper.awaitArrivals(1);
    Gate worker = fixture.gate();
    pool.execute(new Letter(worker::pass));
    long submitted = System.nanoTime();
    Await.until("it is overdue", () -> System.nanoTime() - submitted > BOUND.toNanos());
    hung.open();
    worker.awaitArrivals(1);

    pool.resize(limits -> limits.withThreads(1, 2).withExpireAfter(null));

    assertThat(PoolFixture.get(pool.submit(() -> 1))).isEqualTo(1);
  }

  @Test
  void aTaskThatItsCallerCancelledIsNotCounted() {
    MillraceExecutor pool = fixture.build(builder());
    fixture.occupy(pool, 1);
    pool.submit(Task.empty()).cancel(false);
    pool.resize(limits -> limits.withExpireAfter(BOUND));

    awaitExpiryOfOneMore(pool);

    assertThat(pool.getQueue()).isEmpty();
    assertThat(pool.stats().expired()).isEqualTo(1);
  }

  @Test
  void aListenerThatIsStuckDelaysNoExpiry() {
    Gate listener = fixture.gate();
    Alarms alarms = Alarms.none().onAllBusy(BOUND).reportTo(alarm -> listener.pass());
    MillraceExecutor pool = fixture.build(builder().alarms(alarms));
    hang(pool);
    listener.awaitArrivals(1);

    awaitExpiryOfOneMore(pool);

    assertThat(pool.stats().expired()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void invokeAllReturnsSoonAfterItsTasksAreOverdue(boolean behindAPlainTask) throws Exception {
    int tasks = 20_000;
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, tasks + 1).expireAfter(Duration.ofMillis(100)));
    fixture.occupy(pool, 1);
    if (behindAPlainTask) {
      pool.execute(() -> {});
    }
    List<Callable<String>> batch = Collections.nCopies(tasks, () -> "sent");

    Call<?> caller = fixture.call(() -> pool.invokeAll(batch));
    caller.result();

    assertThat(pool.stats().expired()).isEqualTo(tasks);
  }

  private static Runnable wrap(Runnable task) {
    return () -> task.run();
  }

  private static void awaitExpiryOfOneMore(MillraceExecutor pool) {
    Await.until("a task expires", pool.submit(Task.empty())::isCancelled);
  }

  private PoolBuilder builder() {
    return fixture.builder(1, 1, 3).expireAfter(Duration.ofHours(1));
  }

  /** Shortens the bound only now, since the task that hangs must not expire. */
  private Gate hang(MillraceExecutor pool) {
    Gate gate = fixture.occupy(pool, 1);
    pool.resize(limits -> limits.withExpireAfter(BOUND));
    return gate;
  }
}
