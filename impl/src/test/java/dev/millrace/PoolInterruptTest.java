package dev.millrace;

import static dev.millrace.ContractFixture.executeEmpty;
import static dev.millrace.ContractFixture.handOver;
import static dev.millrace.QueueKind.SYNCHRONOUS;
import static dev.millrace.support.TappedQueue.TAKE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** Who is interrupted, and who must not be. */
class PoolInterruptTest {
  @OnEachPool
  void shutdownDoesNotInterruptARunningTask(ContractFixture fixture) {
    assertThat(isInterruptedBy(fixture, ThreadPoolExecutor::shutdown)).isFalse();
  }

  @OnEachPool
  void shutdownNowInterruptsARunningTask(ContractFixture fixture) {
    assertThat(isInterruptedBy(fixture, ThreadPoolExecutor::shutdownNow)).isTrue();
  }

  @OnEachPool
  void aTaskThatShutsItsOwnPoolDownIsNotInterrupted(ContractFixture fixture) throws Exception {
    ThreadPoolExecutor pool = fixture.pool(1, 1);

    Task task = handOver(pool, Task.of(pool::shutdown));

    Await.termination(pool);
    assertThat(task.endedInterrupted()).isFalse();
  }

  @OnEachPool
  void shutdownDoesNotInterruptATaskJustTakenFromTheQueue(ContractFixture fixture) {
    assertThat(isInterruptedJustAfterItIsTaken(fixture, ThreadPoolExecutor::shutdown)).isFalse();
  }

  @OnEachPool
  void shutdownNowInterruptsATaskJustTakenFromTheQueue(ContractFixture fixture) {
    assertThat(isInterruptedJustAfterItIsTaken(fixture, ThreadPoolExecutor::shutdownNow)).isTrue();
  }

  @OnEachPool
  void shutdownNowInterruptsTheFirstTaskOfAThreadThatIsJustStarting(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate starting = fixture.holdNewWorkers(pool);
    Task task = handOver(pool, Task.empty());
    starting.awaitArrivals(1);

    assertThat(pool.shutdownNow()).isEmpty();
    starting.open();

    assertThat(task.awaitRun().endedInterrupted()).isTrue();
  }

  @OnEachPool
  void shutdownNowNeverMissesATaskThatRacesIt(ContractFixture fixture) throws Exception {
    for (int round = 0; round < 30; round++) {
      ThreadPoolExecutor pool = fixture.pool(1, 1);
      pool.prestartCoreThread();
      handOver(
          pool, Task.of(() -> Await.until("an interrupt", Thread.currentThread()::isInterrupted)));

      pool.shutdownNow();

      Await.termination(pool);
    }
  }

  @OnEachPool(except = SYNCHRONOUS)
  void anInterruptLeftByOneTaskDoesNotReachTheNext(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Gate busy = fixture.occupy(pool, 1);
    Task careless = handOver(pool, Task.of(() -> Thread.currentThread().interrupt()));
    Task next = handOver(pool, Task.empty());

    busy.open();

    assertThat(next.awaitRun().endedInterrupted()).isFalse();
    assertThat(next.thread()).isSameAs(careless.thread());
  }

  @OnEachPool
  void anInterruptedIdleWorkerGoesBackToSleep(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    Thread worker = handOver(pool, Task.empty()).awaitRun().thread();
    Await.parked(worker);

    worker.interrupt();

    // With the interrupt still pending, every park would return at once.
    Await.until("the interrupt is consumed", () -> !worker.isInterrupted());
    Await.parked(worker);
    Task next = handOver(pool, Task.empty()).awaitRun();
    assertThat(next.thread()).isSameAs(worker);
    assertThat(next.endedInterrupted()).isFalse();
  }

  @OnEachPool
  void anInterruptedSubmitterIsServedAndKeepsItsInterrupt(ContractFixture fixture) {
    ThreadPoolExecutor pool = fixture.pool(1, 2);

    Thread.currentThread().interrupt();
    List<Task> tasks = executeEmpty(pool, 2);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(tasks).noneMatch(task -> task.awaitRun().endedInterrupted());
  }

  private static boolean isInterruptedBy(
      ContractFixture fixture, Consumer<ThreadPoolExecutor> stop) {
    ThreadPoolExecutor pool = fixture.pool(1, 1);
    pool.prestartCoreThread();
    Gate gate = fixture.gate();
    Task task = handOver(pool, Task.of(gate::pass));
    return stopAtGate(gate, () -> stop.accept(pool), task);
  }

  private static boolean isInterruptedJustAfterItIsTaken(
      ContractFixture fixture, Consumer<ThreadPoolExecutor> stop) {
    TappedQueue tap = fixture.tappedQueue();
    Gate taken = fixture.gate();
    tap.after(TAKE, taken::pass);
    ThreadPoolExecutor pool = fixture.pool(1, 1, tap.queue());
    pool.prestartCoreThread();
    return stopAtGate(taken, () -> stop.accept(pool), handOver(pool, Task.empty()));
  }

  /** Stops the pool while its worker is at the gate, and says if the task was interrupted. */
  private static boolean stopAtGate(Gate gate, Runnable stop, Task task) {
    gate.awaitArrivals(1);
    stop.run();
    gate.open();
    return task.awaitRun().endedInterrupted();
  }
}
