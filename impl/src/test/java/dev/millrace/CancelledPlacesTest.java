package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.MonitoredPool;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A builder's pool frees the places of cancelled tasks before it refuses another. */
@ParameterizedClass(name = "{0}")
@EnumSource(CancelledPlacesTest.Kind.class)
@SuppressWarnings("FutureReturnValueIgnored")
class CancelledPlacesTest {
  private static final int CAPACITY = 200;

  enum Kind {
    FIFO,
    TIMED,
    THREADS_FIRST,
    PRIORITY,
    WORK_STEALING,
    SCHEDULER
  }

  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter Kind kind;
  private ThreadPoolExecutor pool;
  private Gate gate;

  @BeforeEach
  void blockTheWorkers() {
    pool = fixture.own(newPool());
    gate = fixture.occupy(pool, 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, CAPACITY / 2, CAPACITY - 1})
  void oneCancelFreesOnePlaceAndNoOtherTaskIsLost(int position) throws Exception {
    List<Future<?>> queued = submit(CAPACITY);
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();

    queued.remove(position).cancel(true);

    queued.addAll(submit(1));
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    gate.open();
    for (Future<?> future : queued) {
      PoolFixture.get(future);
    }
  }

  @Test
  void aWaveOfCancelsFreesEveryPlace() {
    for (int wave = 0; wave < 10; wave++) {
      submit(CAPACITY).forEach(future -> future.cancel(true));
    }

    submit(CAPACITY);

    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    assertThat(((MonitoredPool) pool).stats().rejected()).isEqualTo(1);
  }

  @Test
  void soDoesAWaveOfFuturesThatWereMadeElsewhere() {
    List<FutureTask<?>> queued =
        Stream.<FutureTask<?>>generate(() -> new FutureTask<>(() -> 1)).limit(CAPACITY).toList();
    queued.forEach(pool::execute);

    queued.forEach(future -> future.cancel(true));

    assertThat(submit(CAPACITY)).noneMatch(Future::isDone);
  }

  @Test
  void soDoesAnInvokeAllThatTimesOut() throws Exception {
    submit(1);
    Call<List<Future<Integer>>> all =
        fixture.call(() -> pool.invokeAll(Collections.nCopies(CAPACITY - 1, () -> 1), 1, HOURS));
    Await.until("the queue is full", () -> pool.getQueue().size() == CAPACITY);

    all.interrupt();
    all.failure();

    assertThat(submit(CAPACITY - 1)).noneMatch(Future::isDone);
  }

  @Test
  void aCompletionServiceStillHearsOfItsCancelledFuture() {
    CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
    submit(CAPACITY - 1);
    Future<Integer> cancelled = service.submit(() -> 1);
    cancelled.cancel(true);

    submit(1);

    assertThat(service.poll()).isSameAs(cancelled);
  }

  @Test
  void cancelsWakeTheSubmittersThatWait() throws Exception {
    pool.setRejectedExecutionHandler(Rejections.waitUpTo(Duration.ofHours(1)));
    List<Future<?>> queued = submit(CAPACITY);
    Call<Void> first = fixture.start(() -> submit(1)).blocked();
    Call<Void> second = fixture.start(() -> submit(1)).blocked();

    queued.get(5).cancel(true);
    queued.get(7).cancel(true);

    first.result();
    second.result();
    assertThat(pool.getQueue()).hasSize(CAPACITY);
  }

  @Test
  void rejectionsDoNotScanTheQueue() {
    AtomicInteger looks = fillWithCountingFutures();
    pool.setRejectedExecutionHandler(Rejections.discard());

    assertThat(submit(1_000)).allMatch(Future::isCancelled);

    assertThat(looks).as("a look at the head for each").hasValueLessThanOrEqualTo(1_000);
  }

  @Test
  void scansThatFindNothingAreRationed() {
    AtomicInteger looks = fillWithCountingFutures();
    pool.setRejectedExecutionHandler((task, unused) -> ((Future<?>) task).cancel(false));

    assertThat(submit(1_000)).allMatch(Future::isCancelled);

    assertThat(looks).hasValueLessThan(1_000 * CAPACITY / 5);
  }

  @Test
  void aWaveIsFoundEvenAfterManyScansThatFoundNothing() {
    List<Future<?>> queued = submit(CAPACITY);
    RejectedExecutionHandler abort = pool.getRejectedExecutionHandler();
    pool.setRejectedExecutionHandler((task, unused) -> ((Future<?>) task).cancel(false));
    submit(100);
    pool.setRejectedExecutionHandler(abort);

    queued.subList(CAPACITY / 2, CAPACITY).forEach(future -> future.cancel(true));

    assertThat(submit(CAPACITY / 2)).noneMatch(Future::isDone);
  }

  @Test
  void aSubmitterDoesNotWaitForAnothersScan() throws Exception {
    Gate slowLook = fixture.gate();
    AtomicBoolean armed = new AtomicBoolean();
    submit(CAPACITY - 3);
    pool.execute(
        new FutureTask<>(() -> 1) {
          @Override
          public boolean isCancelled() {
            if (armed.getAndSet(false)) {
              slowLook.pass();
            }
            return super.isCancelled();
          }
        });

    submit(2).forEach(future -> future.cancel(true));
    armed.set(true);
    Call<Void> scanner = fixture.start(() -> submit(1));
    slowLook.awaitArrivals(1);

    fixture.start(() -> submit(1)).result();

    slowLook.open();
    scanner.result();
  }

  private AtomicInteger fillWithCountingFutures() {
    AtomicInteger looks = new AtomicInteger();
    for (int i = 0; i < CAPACITY; i++) {
      pool.execute(
          new FutureTask<>(() -> 1) {
            @Override
            public boolean isCancelled() {
              looks.incrementAndGet();
              return super.isCancelled();
            }
          });
    }
    return looks;
  }

  private List<Future<?>> submit(int count) {
    List<Future<?>> futures = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      futures.add(pool.submit(() -> {}));
    }
    return futures;
  }

  private ThreadPoolExecutor newPool() {
    PoolBuilder builder = fixture.builder(2, 2, CAPACITY);
    return switch (kind) {
      case FIFO -> builder.build();
      case TIMED -> builder.timing().build();
      case THREADS_FIRST -> builder.growth(Growth.THREADS_FIRST).build();
      case PRIORITY -> builder.queueing(Queueing.PRIORITY).build();
      case WORK_STEALING -> builder.queueing(Queueing.WORK_STEALING).build();
      case SCHEDULER -> {
        MillraceScheduler scheduler =
            MillraceScheduler.builder("test")
                .threads(2)
                .queueCapacity(CAPACITY)
                .threadFactory(fixture::newThread)
                .build();
        scheduler.setRemoveOnCancelPolicy(false);
        yield scheduler;
      }
    };
  }

  @Test
  void aCancelThatFreedNoPlaceDoesNotKeepAWaitingSubmitterAwake() throws Exception {
    Gate start = fixture.gate();
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 0)
                .threadFactory(PoolFixture.startingAt(start))
                .rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    pool.submit(() -> {}).cancel(false);

    Call<Void> waiter = fixture.start(() -> pool.execute(() -> {})).blocked();

    start.open();
    waiter.result();
  }
}
