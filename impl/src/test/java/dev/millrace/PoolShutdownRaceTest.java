package dev.millrace;

import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.ContractFixture.tryExecute;
import static dev.millrace.QueueKind.DELAY;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.support.TappedQueue.OFFER;
import static dev.millrace.support.TappedQueue.TAKE;
import static dev.millrace.support.TappedQueue.TIMED_POLL;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Action;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** A shutdown that lands in the middle of something else. */
class PoolShutdownRaceTest {
  private static final int ROUNDS = 15;

  @OnEachPool
  void aTaskThatRacesShutdownIsRunOrRejectedOnce(ContractFixture fixture) throws Exception {
    raceSubmitters(fixture, Task::empty, PoolShutdownRaceTest::shutDownGently);
  }

  @OnEachPool
  void aTaskThatRacesShutdownNowIsRunReturnedOrRejectedOnce(ContractFixture fixture)
      throws Exception {
    raceSubmitters(fixture, Task::empty, ThreadPoolExecutor::shutdownNow);
  }

  @OnEachPool(pools = PoolKind.MILLRACE)
  void equalTasksThatRaceShutdownAreNotMistakenForEachOther(ContractFixture fixture)
      throws Exception {
    raceSubmitters(fixture, Task::twin, PoolShutdownRaceTest::shutDownGently);
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aSubmitThatLosesToShutdownWithdrawsItselfAndNotItsTwin(ContractFixture fixture)
      throws Exception {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());
    Gate busy = fixture.occupy(pool, 1);
    Task accepted = handOver(pool, Task.twin());
    Task late = Task.twin();
    tap.before(OFFER, pool::shutdown);

    assertThat(tryExecute(pool, late)).isFalse();
    busy.open();
    Await.termination(pool);

    assertThat(accepted.runs()).isOne();
    assertThat(late.runs()).isZero();
  }

  @OnEachPool(over = QueueKind.LINKED)
  void aSubmitThatLosesToShutdownIsRejectedByAQueueThatWrapsItsTasks(ContractFixture fixture)
      throws Exception {
    WrappingQueue queue = new WrappingQueue();
    ThreadPoolExecutor pool = fixture.pool(0, 1, queue);
    queue.beforeOffer = pool::shutdown;

    assertThat(tryExecute(pool, Task.empty())).isFalse();

    assertThat(pool.getQueue()).isEmpty();
    Await.termination(pool);
  }

  @OnEachPool
  void racingShutdownsTerminateOnceAndAfterTheLastTask(ContractFixture fixture) throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      ThreadPoolExecutor pool = fixture.pool(2, 2);
      Gate busy = fixture.occupy(pool, 2);
      List<Long> completedAtTermination = new CopyOnWriteArrayList<>();
      fixture.hooks.terminated = () -> completedAtTermination.add(pool.getCompletedTaskCount());

      fixture.race(pool::shutdown, pool::shutdownNow, busy::open);
      Await.termination(pool);
      pool.shutdown();
      pool.shutdownNow();

      assertThat(completedAtTermination).containsExactly(2L);
    }
  }

  @OnEachPool
  void aShutdownWhileAThreadIsBeingMadeRunsOrRejectsItsTask(ContractFixture fixture)
      throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate inFactory = fixture.holdThreadFactory(pool);
    Task task = Task.empty();
    Call<Boolean> accepted = fixture.call(() -> tryExecute(pool, task));
    inFactory.awaitArrivals(1);

    pool.shutdown();
    inFactory.open();
    int expectedRuns = accepted.result() ? 1 : 0;
    Await.termination(pool);

    assertThat(task.runs()).isEqualTo(expectedRuns);
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void aTaskQueuedBehindAThreadThatAShutdownOvertakesStillRuns(ContractFixture fixture)
      throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate inFactory = fixture.holdThreadFactory(pool);
    fixture.call(() -> tryExecute(pool, Task.empty()));
    inFactory.awaitArrivals(1);
    Task queued = handOver(pool, Task.empty());

    pool.shutdown();
    inFactory.open();
    Await.termination(pool);

    assertThat(queued.runs()).isOne();
  }

  @OnEachPool
  void aShutdownBeforeAThreadsFirstTaskLetsItRunUndisturbed(ContractFixture fixture)
      throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate starting = fixture.holdNewWorkers(pool);
    Task task = handOver(pool, Task.empty());
    starting.awaitArrivals(1);

    pool.shutdown();
    assertThat(pool.isTerminated()).isFalse();
    starting.open();
    Await.termination(pool);

    assertThat(task.runs()).isOne();
    assertThat(task.endedInterrupted()).isFalse();
  }

  @OnEachPool(pools = PoolKind.MILLRACE, over = DELAY)
  void clearingTheQueueUnderAWaitingWorkerCompletesAShutdown(ContractFixture fixture)
      throws Exception {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    pool.prestartAllCoreThreads();
    pool.execute(Task.neverDue());
    pool.shutdown();
    assertThat(pool.awaitTermination(5, MILLISECONDS)).isFalse();
    fixture.workers().forEach(Await::parked);

    pool.getQueue().clear();

    Await.termination(pool);
  }

  @OnEachPool(pools = PoolKind.MILLRACE, except = SYNCHRONOUS)
  void takingTheLastTaskFromUnderAWorkerCompletesAShutdown(ContractFixture fixture)
      throws Exception {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());
    Gate busy = fixture.occupy(pool, 1);
    Task last = handOver(pool, Task.empty());
    pool.shutdown();
    tap.before(TAKE, pool.getQueue()::clear);
    tap.before(TIMED_POLL, pool.getQueue()::clear);

    busy.open();

    Await.termination(pool);
    assertThat(last.runs()).isZero();
  }

  private static List<Runnable> shutDownGently(ThreadPoolExecutor pool) {
    pool.shutdown();
    return List.of();
  }

  private static void raceSubmitters(
      ContractFixture fixture,
      Supplier<Task> tasks,
      Function<ThreadPoolExecutor, List<Runnable>> stop)
      throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      ThreadPoolExecutor pool = fixture.pool(round % 3, 3, fixture.queue(8));
      if (fixture.poolKind == PoolKind.JDK) {
        // It strands tasks that are queued behind a first thread which a shutdown overtakes.
        pool.prestartCoreThread();
      }
      Queue<Task> submitted = new ConcurrentLinkedQueue<>();
      AtomicInteger countdown = new AtomicInteger(1 + 10 * round);
      // Running what comes back makes the three fates add up to exactly one run.
      pool.setRejectedExecutionHandler((task, source) -> task.run());
      Action submitter =
          () -> {
            while (!pool.isShutdown()) {
              Task task = tasks.get();
              submitted.add(task);
              pool.execute(task);
              if (countdown.decrementAndGet() == 0) {
                stop.apply(pool).forEach(Runnable::run);
              }
            }
          };

      fixture.race(3, submitter);
      Await.termination(pool);

      assertThat(submitted.stream().filter(task -> task.runs() != 1)).isEmpty();
    }
  }
}
