package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.Diagnosis.Verdict;
import dev.millrace.monitor.WorkerGroup;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Action;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each trouble, on a real pool. */
@SuppressWarnings("FutureReturnValueIgnored")
@Tag("slow")
class DiagnosisTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private static final ThreadLocal<String> KIND = new ThreadLocal<>();

  @Test
  void anIdlePoolSaysSo() throws Exception {
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(
                1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), fixture::newThread));
    pool.execute(Task.empty());
    Await.until("the task has ended", () -> pool.getCompletedTaskCount() == 1);

    assertThat(pool.diagnose().verdict()).isEqualTo(Verdict.IDLE);
  }

  @Test
  void aPoolWithThreadsToSpareIsKeepingUp() {
    MillraceExecutor pool = fixture.build(builder(4).growth(Growth.THREADS_FIRST));
    pool.execute(
        new Runnable() {
          @Override
          public void run() {
            callTheDatabase();
            ContractFixture.tryExecute(pool, this);
          }
        });

    assertThat(pool.diagnose().verdict()).isEqualTo(Verdict.KEEPING_UP);
  }

  @Test
  void tasksThatWaitNeedMoreThreads() {
    MillraceExecutor pool = fixture.build(builder(2));
    submit(pool, "query", 5_000, DiagnosisTest::callTheDatabase);

    Diagnosis found = pool.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.TOO_FEW_THREADS);
    assertThat(found.suggestedThreads().orElseThrow()).isBetween(3, 5_000);
    assertThat(found.advice()).contains("about " + found.suggestedThreads().orElseThrow());
  }

  @Test
  void tasksThatComputeNeedNoMoreThreads() {
    int threads = 2 * Runtime.getRuntime().availableProcessors();
    MillraceExecutor pool = fixture.build(builder(threads));
    submit(pool, "hash", 2 * threads, DiagnosisTest::computeUntilInterrupted);
    awaitStanding(pool, "hash", threads, "computeUntilInterrupted");

    Diagnosis found = pool.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.CPU_BOUND);
    assertThat(found.toString()).contains("More threads will not help", "computeUntilInterrupted");
  }

  @Test
  void aHungCallIsNamedWithItsWorkers() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      MillraceExecutor pool = fixture.build(builder(4).timing());
      submit(pool, "stock", 3, () -> readStock(silent));
      submit(pool, "quick", 5_000, DiagnosisTest::callTheDatabase);
      awaitStanding(pool, "stock", 3, "read");

      Diagnosis found = pool.diagnose();

      assertThat(found.verdict()).isEqualTo(Verdict.SLOW_DEPENDENCY);
      assertThat(found.summary())
          .containsPattern(
              "3 of 4 workers have stood in .*read, called from .*readStock.*up to \\d");
      WorkerGroup hung = found.workers().get(0);
      assertThat(hung.labels()).containsExactly("stock");
      assertThat(hung.userFrame().orElseThrow().getMethodName()).isEqualTo("readStock");
      assertThat(hung.longestRun()).isGreaterThanOrEqualTo(Duration.ofMillis(300));
      assertThat(found.unknowns()).isEmpty();
    }
  }

  @Test
  void withoutTimingItSaysWhatItCannotKnow() {
    MillraceScheduler scheduler = fixture.own(new MillraceScheduler(1, fixture::newThread));
    fixture.occupy(scheduler, 1);
    SchedulerFixture.distant(scheduler);

    Diagnosis found = scheduler.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.SLOW_DEPENDENCY);
    assertThat(found.summary()).contains("at least", "No task waits");
    assertThat(found.queuedLabels()).isEmpty();
    assertThat(found.toString()).contains("Without timing()");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLockIsNamedWithItsOwner(boolean monitor) {
    MillraceExecutor pool = fixture.build(builder(3));
    ReentrantLock lock = new ReentrantLock();
    Gate owner = fixture.gate();
    Consumer<Runnable> locked =
        monitor ? body -> inMonitor(lock, body) : body -> inLock(lock, body);
    fixture.start(() -> locked.accept(owner::pass));
    owner.awaitArrivals(1);
    submit(pool, "price", 3, () -> locked.accept(() -> {}));
    awaitStanding(pool, "price", 3, monitor ? "inMonitor" : "park");

    Diagnosis found = pool.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.LOCK_CONTENTION);
    assertThat(found.summary())
        .contains("3 of 3 workers", "ReentrantLock", "owner, \"test-thread-1\"", "Gate.pass");
    assertThat(found.workers())
        .singleElement()
        .extracting(WorkerGroup::lockOwner)
        .isEqualTo(Optional.of("test-thread-1"));
  }

  @Test
  void aDeadlockIsToldFromALock() {
    MillraceExecutor pool = fixture.build(builder(2));
    List<ReentrantLock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    Gate both = fixture.gate();
    for (int first : new int[] {0, 1}) {
      submit(
          pool,
          "transfer",
          1,
          () ->
              inLock(
                  locks.get(first),
                  () -> {
                    both.pass();
                    inLock(locks.get(1 - first), () -> {});
                  }));
    }
    both.awaitArrivals(2);
    both.open();
    Await.until(
        "each waits for the other", () -> locks.stream().allMatch(ReentrantLock::hasQueuedThreads));

    Diagnosis found = pool.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.DEADLOCK);
    assertThat(found.summary()).contains("2 of 2 workers", "test-thread-1", "test-thread-2");
  }

  static Stream<Named<BiFunction<ExecutorService, Callable<Integer>, Callable<?>>>> parents() {
    return Stream.of(
        Named.of("submit", (pool, child) -> () -> pool.submit(child).get()),
        Named.of("invokeAll", (pool, child) -> () -> pool.invokeAll(List.of(child))),
        Named.of("invokeAny", (pool, child) -> () -> pool.invokeAny(List.of(child))),
        Named.of(
            "a stage", (pool, child) -> () -> CompletableFuture.runAsync(() -> {}, pool).get()),
        Named.of(
            "a future of the user's",
            (pool, child) ->
                () -> {
                  FutureTask<Integer> future = new FutureTask<>(child);
                  pool.execute(future);
                  return future.get();
                }));
  }

  @ParameterizedTest
  @MethodSource("parents")
  void parentsThatWaitForQueuedChildrenAreNamed(
      BiFunction<ExecutorService, Callable<Integer>, Callable<?>> parent) {
    assertParentWaits(fixture.build(builder(1)), parent);
  }

  @Test
  void threadsThatShareANameAreCountedApart() {
    MillraceExecutor pool =
        fixture.build(
            builder(3)
                .threadFactory(
                    worker -> {
                      Thread thread = fixture.newThread(worker);
                      thread.setName("worker");
                      return thread;
                    }));
    CyclicBarrier all = new CyclicBarrier(3);
    submit(
        pool,
        "parent",
        3,
        () -> {
          all.await();
          pool.submit(() -> 1).get();
        });
    awaitStanding(pool, "parent", 3, "awaitDone");

    assertThat(pool.diagnose().summary()).contains("queued behind them: on 3 of 3 workers");
  }

  @Test
  void oneCallOfUnknownLengthIsNoTroubleForAPoolWithThreadsToSpare() {
    MillraceExecutor pool = fixture.build(builder(8).prestart(true));
    fixture.occupy(pool, 1);

    Diagnosis found = pool.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.KEEPING_UP);
    assertThat(found.workers()).hasSize(1);
  }

  @Test
  void submittersThatWaitForAHandOffCountAsWaitingTasks() {
    MillraceExecutor pool =
        fixture.build(
            builder(1).queueCapacity(0).rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    fixture.occupy(pool, 1);
    fixture.start(() -> ContractFixture.tryExecute(pool, Task.empty())).blocked();

    assertThat(pool.diagnose().summary())
        .startsWith("A call is slow")
        .doesNotContain("No task waits");
  }

  @Test
  void aSchedulersParentsAreNamedToo() {
    assertParentWaits(
        fixture.own(
            MillraceScheduler.builder("test")
                .threads(1)
                .queueCapacity(5)
                .threadFactory(fixture::newThread)
                .label(task -> KIND.get())
                .build()),
        (pool, child) -> () -> pool.submit(child).get());
  }

  @Test
  void aWaitForAnotherPoolsTaskIsASlowDependency() {
    MillraceExecutor other = fixture.build(builder(1));
    fixture.occupy(other, 1);
    MillraceExecutor pool = fixture.build(builder(1));
    submit(pool, "page", 3, () -> other.submit(() -> 1).get());
    awaitStanding(pool, "page", 1, "awaitDone");

    assertThat(pool.diagnose().verdict()).isEqualTo(Verdict.SLOW_DEPENDENCY);
  }

  @ParameterizedTest
  @EnumSource(Queueing.class)
  void aFloodIsNamedWithItsShare(Queueing queueing) {
    MillraceExecutor pool = fixture.build(builder(2).queueing(queueing));
    for (int i = 0; i < 500; i++) {
      submit(pool, "export", 9, DiagnosisTest::callTheDatabase);
      submit(pool, "checkout", 1, DiagnosisTest::callTheDatabase);
    }

    Diagnosis found = pool.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.FLOOD);
    assertThat(found.summary()).contains("\"export\" is 90% of the queue");
    assertThat(found.queuedLabels().keySet()).containsExactly("export", "checkout");
  }

  @Test
  void itNeedsNoLockOfTheQueue() {
    for (Queueing queueing : Queueing.values()) {
      MillraceExecutor pool = fixture.build(builder(1).queueing(queueing).timing());
      fixture.occupy(pool, 1);
      submit(pool, "queued", 3, () -> {});
      Gate draining = fixture.gate();
      fixture.start(
          () ->
              pool.getQueue()
                  .drainTo(
                      new ArrayDeque<>() {
                        @Override
                        public boolean add(Runnable task) {
                          draining.pass();
                          return true;
                        }
                      }));
      draining.awaitArrivals(1);

      assertThat(pool.diagnose().queuedLabels()).containsOnlyKeys("queued");
    }
  }

  private <P extends ExecutorService & ManagedPool> void assertParentWaits(
      P pool, BiFunction<ExecutorService, Callable<Integer>, Callable<?>> parent) {
    submit(
        pool,
        "parent",
        1,
        () -> {
          KIND.set("child");
          parent.apply(pool, () -> 1).call();
        });
    awaitStanding(pool, "parent", 1, "park");

    Diagnosis found = pool.diagnose();

    assertThat(found.verdict()).isEqualTo(Verdict.WAITING_FOR_QUEUED_TASKS);
    assertThat(found.summary()).contains("\"parent\" waits for \"child\"");
  }

  private PoolBuilder builder(int threads) {
    return fixture.builder(threads, threads, 10_000).label(task -> KIND.get());
  }

  private static void submit(ExecutorService pool, String kind, int count, Action body) {
    KIND.set(kind);
    for (int i = 0; i < count; i++) {
      pool.submit(body::runUnchecked);
    }
    KIND.remove();
  }

  private static void awaitStanding(ManagedPool pool, String label, int count, String method) {
    Await.until(
        count + " stand in " + method,
        () ->
            pool.running().stream()
                    .filter(task -> task.label().equals(label))
                    .filter(
                        task ->
                            Stream.of(task.thread().getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().equals(method)))
                    .count()
                == count);
  }

  private static void callTheDatabase() {
    LockSupport.parkNanos(MILLISECONDS.toNanos(10));
  }

  private static void computeUntilInterrupted() {
    while (!Thread.interrupted()) {
      for (int i = 0; i < 100_000; i++) {
        Thread.onSpinWait();
      }
    }
  }

  private static void readStock(ServerSocket server) throws IOException {
    try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
  }

  private static void inMonitor(Object lock, Runnable body) {
    synchronized (lock) {
      body.run();
    }
  }

  private static void inLock(ReentrantLock lock, Runnable body) {
    ((Action) lock::lockInterruptibly).runUnchecked();
    try {
      body.run();
    } finally {
      lock.unlock();
    }
  }
}
