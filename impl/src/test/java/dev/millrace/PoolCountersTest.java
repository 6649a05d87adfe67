package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.ContractFixture.tryExecute;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.support.TappedQueue.TAKE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import java.util.concurrent.ThreadPoolExecutor;

/** The counters, and the description that is built from them. */
class PoolCountersTest {
  @OnEachPool(except = SYNCHRONOUS)
  void countersFollowTasksFromQueuedToCompleted(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    Gate busy = fixture.occupy(pool, 2);
    executeEmpty(pool, 3);
    assertThat(Counters.of(pool)).isEqualTo(new Counters(2, 2, 2, 5, 0));

    busy.open();
    Counters idle = new Counters(2, 2, 0, 5, 5);
    Await.until("the counters are " + idle, () -> Counters.of(pool).equals(idle));

    finish(pool);
    assertThat(Counters.of(pool)).isEqualTo(new Counters(0, 2, 0, 5, 5));
  }

  @OnEachPool(except = SYNCHRONOUS)
  void rejectedAndRemovedTasksAreNotCounted(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    fixture.occupy(pool, 1);

    pool.remove(handOver(pool, Task.empty()));
    pool.shutdown();
    tryExecute(pool, Task.empty());

    assertThat(pool.getTaskCount()).isOne();
  }

  @OnEachPool
  void aWorkerThatHasCompletedItsTaskStopsBeingActive(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    fixture.occupy(pool, 1);

    Await.parked(handOver(pool, Task.empty()).awaitRun().thread());

    assertThat(Counters.of(pool)).isEqualTo(new Counters(2, 2, 1, 2, 1));
  }

  @OnEachPool
  void aWorkerIsNotActiveWhileItLooksForATask(ContractFixture fixture) {
    TappedQueue tap = fixture.tappedQueue();
    Gate looking = fixture.gate();
    tap.before(TAKE, looking::pass);
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());

    pool.execute(Task.empty());
    looking.awaitArrivals(1);

    assertThat(Counters.of(pool)).isEqualTo(new Counters(1, 1, 0, 1, 1));
  }

  @OnEachPool
  void theCompletedCountNeverFallsAsWorkersComeAndGo(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(2, 2);
    pool.setKeepAliveTime(1, NANOSECONDS);
    pool.allowCoreThreadTimeOut(true);
    int tasks = 25;
    Call<Void> reader =
        fixture.start(
            () -> {
              long highest = 0;
              while (highest < tasks && !Thread.interrupted()) {
                long completed = pool.getCompletedTaskCount();
                assertThat(completed).isGreaterThanOrEqualTo(highest);
                highest = completed;
              }
            });

    for (int i = 0; i < tasks; i++) {
      handOver(pool, Task.empty()).awaitRun();
    }

    reader.result();
    finish(pool);
    assertThat(pool.getCompletedTaskCount()).isEqualTo(tasks);
  }

  @OnEachPool(pools = PoolKind.MILLRACE, over = QueueKind.LINKED)
  void gettersAnswerWhileAShutdownIsStuckInTheQueue(ContractFixture fixture) throws Exception {
    TappedQueue tap = fixture.tappedQueue();
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());
    fixture.occupy(pool, 1);
    Gate draining = fixture.gate();
    tap.before(TappedQueue.DRAIN, draining::pass);
    fixture.call(pool::shutdownNow);
    draining.awaitArrivals(1);

    assertThat(fixture.call(() -> Counters.of(pool)).result())
        .isEqualTo(new Counters(1, 1, 1, 1, 0));
  }

  @OnEachPool(except = SYNCHRONOUS)
  void toStringGivesTheStateAndTheCounters(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    executeEmpty(pool, 2);
    String counts = "pool size = 1, active threads = 1, queued tasks = 2, completed tasks = 0]";

    assertThat(pool.toString())
        .startsWith(pool.getClass().getName() + "@")
        .endsWith("[Running, " + counts)
        .containsOnlyOnce("[");
    pool.shutdown();
    assertThat(pool.toString()).endsWith("[Shutting down, " + counts);
    busy.open();
    Await.termination(pool);
    assertThat(pool.toString())
        .endsWith(
            "[Terminated, pool size = 0, active threads = 0, queued tasks = 0, completed tasks = 3]");
  }

  private record Counters(int size, int largest, int active, long tasks, long completed) {
    static Counters of(ThreadPoolExecutor pool) {
      return new Counters(
          pool.getPoolSize(),
          pool.getLargestPoolSize(),
          pool.getActiveCount(),
          pool.getTaskCount(),
          pool.getCompletedTaskCount());
    }
  }
}
