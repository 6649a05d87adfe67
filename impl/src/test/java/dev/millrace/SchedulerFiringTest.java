package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerFiringTest extends SchedulerFixture {
  @Test
  void itStartsWithTheDocumentedSettings() {
    ScheduledThreadPoolExecutor scheduler = scheduler(2);

    assertThat(scheduler.getCorePoolSize()).isEqualTo(2);
    assertThat(scheduler.getMaximumPoolSize()).isEqualTo(Integer.MAX_VALUE);
    assertThat(scheduler.getRemoveOnCancelPolicy()).isFalse();
    assertThat(scheduler.getExecuteExistingDelayedTasksAfterShutdownPolicy()).isTrue();
    assertThat(scheduler.getContinueExistingPeriodicTasksAfterShutdownPolicy()).isFalse();
    assertThat(scheduler.getQueue().remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
  }

  @Test
  void badArgumentsAreRefused() {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);

    assertThatIllegalArgumentException().isThrownBy(() -> scheduler(-1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scheduler.scheduleAtFixedRate(() -> {}, 0, 0, DAYS));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scheduler.scheduleWithFixedDelay(() -> {}, 0, -1, DAYS));
    assertThatNullPointerException().isThrownBy(() -> scheduler.schedule((Runnable) null, 1, DAYS));
    assertThatNullPointerException().isThrownBy(() -> scheduler.schedule(() -> 1, 1, null));
    assertThat(scheduler.getQueue()).isEmpty();
  }

  @Test
  void aTimerIsNeverEarly() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(3);
    List<Future<Long>> lateness = new ArrayList<>();

    for (int i = 0; i < 200; i++) {
      long delay = MICROSECONDS.toNanos(i * 7_919L % 20_000);
      long due = System.nanoTime() + delay;
      lateness.add(scheduler.schedule(() -> System.nanoTime() - due, delay, NANOSECONDS));
    }

    for (Future<Long> each : lateness) {
      assertThat(PoolFixture.get(each)).isNotNegative();
    }
  }

  @Test
  void theExecutorsOwnMethodsWork() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);

    assertThat(PoolFixture.get(scheduler.submit(() -> {}, "given"))).isEqualTo("given");
    assertThat(scheduler.<Integer>invokeAny(List.of(() -> 1))).isEqualTo(1);
    assertThat(scheduler.<Integer>invokeAll(List.of(() -> 2)).get(0).get()).isEqualTo(2);
    ContractFixture.executeEmpty(scheduler, 1).get(0).awaitRun();
  }

  @Test
  void aHugeDelayOrPeriodNeitherFiresNorBlocksADueTask() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Gate gate = fixture.occupy(scheduler, 1);
    Task once = Task.empty();
    Task never = Task.empty();
    scheduler.scheduleWithFixedDelay(once, 0, Long.MAX_VALUE, DAYS);
    Future<Integer> overdue = scheduler.schedule(() -> 1, Long.MIN_VALUE, DAYS);
    ScheduledFuture<?> far = scheduler.schedule(never, Long.MAX_VALUE, NANOSECONDS);

    gate.open();

    PoolFixture.get(overdue);
    PoolFixture.get(scheduler.submit(() -> {}));
    assertThat(once.runs()).isEqualTo(1);
    assertThat(never.runs()).isZero();
    assertThat(far.getDelay(DAYS)).isGreaterThan(100 * 365);
  }

  @Test
  void anEarlierTimerShortensTheWait() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Thread worker = PoolFixture.get(scheduler.submit(Thread::currentThread));
    distant(scheduler);
    Await.until("it waits for that", () -> worker.getState() == Thread.State.TIMED_WAITING);

    assertThat(PoolFixture.get(scheduler.schedule(() -> 1, 1, MILLISECONDS))).isEqualTo(1);
  }

  @Test
  void aDueTimerDoesNotWaitBehindABlockedWorker() {
    ScheduledThreadPoolExecutor scheduler = scheduler(4);
    Gate gate = fixture.gate();

    for (int i = 0; i < 4; i++) {
      scheduler.schedule(gate::pass, 5 + i / 2, MILLISECONDS);
    }

    gate.awaitArrivals(4);
  }

  @Test
  void withNoCoreThreadOneWaitsForTheTimersAndThenEnds() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(0);

    assertThat(PoolFixture.get(scheduler.schedule(() -> 1, 40, MILLISECONDS))).isEqualTo(1);

    ContractFixture.awaitPoolSize(scheduler, 0);
    assertThat(scheduler.getLargestPoolSize()).isEqualTo(1);
  }

  @Test
  void theOtherWorkerSleepsWhileAPeriodicTaskRuns() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(2);
    List<Thread> workers = new CopyOnWriteArrayList<>();
    scheduler.setThreadFactory(
        body -> {
          Thread worker = fixture.newThread(body);
          workers.add(worker);
          return worker;
        });
    scheduler.prestartAllCoreThreads();
    Gate gate = fixture.gate();

    scheduler.scheduleAtFixedRate(gate::pass, 0, 1, NANOSECONDS);

    gate.awaitArrivals(1);
    Await.until(
        "one waits with no time-out",
        () -> workers.stream().anyMatch(each -> each.getState() == Thread.State.WAITING));
  }

  @Test
  void periodicRunsNeverOverlap() {
    ScheduledThreadPoolExecutor scheduler = scheduler(4);
    scheduler.prestartAllCoreThreads();
    AtomicInteger inside = new AtomicInteger();
    Task task =
        Task.of(
            () -> {
              assertThat(inside.incrementAndGet()).isEqualTo(1);
              LockSupport.parkNanos(1_000);
              inside.decrementAndGet();
            });

    Future<?> future = scheduler.scheduleAtFixedRate(task, 0, 1, NANOSECONDS);

    Await.until("it has run often", () -> task.runs() > 500 || future.isDone());
    assertThat(future).isNotDone();
  }

  @Test
  void zeroDelayTasksAndTimersDoNotStarveEachOther() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    scheduler.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    scheduler.execute(
        new Runnable() {
          @Override
          public void run() {
            scheduler.execute(this);
          }
        });
    scheduler.scheduleWithFixedDelay(() -> {}, 0, 1, NANOSECONDS);

    assertThat(PoolFixture.get(scheduler.schedule(() -> 1, 5, MILLISECONDS))).isEqualTo(1);
    assertThat(PoolFixture.get(scheduler.submit(() -> 2))).isEqualTo(2);
  }

  @Test
  void aTaskThatThrowsEndsOnlyItself() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Planted.Fault fault = new Planted.Fault();
    Task failing = Task.of(fault::raise);
    Task other = Task.empty();

    Future<?> future = scheduler.scheduleAtFixedRate(failing, 0, 1, MILLISECONDS);
    scheduler.scheduleAtFixedRate(other, 0, 1, MILLISECONDS);

    assertThatThrownBy(() -> PoolFixture.get(future)).hasCause(fault);
    Await.until("the other goes on", () -> other.runs() > 5);
    assertThat(failing.runs()).isEqualTo(1);
    assertThat(fixture.uncaught()).isEmpty();
  }

  @Test
  void aDecoratedTaskIsWhatTheQueueAndTheHooksSeeAndHasItsOwnOrder() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Gate gate = fixture.occupy(scheduler, 1);
    List<Object> hooked = new CopyOnWriteArrayList<>();
    hooks.beforeExecute = (thread, task) -> hooked.add(task);
    AtomicInteger rank = new AtomicInteger();
    decoration = task -> new ReorderedTimer<>(task, rank.decrementAndGet(), 0);
    List<Object> futures = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      futures.add(0, i % 2 == 0 ? scheduler.submit(() -> 1) : scheduler.submit(() -> {}));
    }

    assertThat(scheduler.getQueue().peek())
        .isSameAs(futures.get(0))
        .isInstanceOf(ReorderedTimer.class);
    assertThat(scheduler.remove((Runnable) futures.remove(7))).isTrue();
    gate.open();
    ContractFixture.finish(scheduler);

    assertThat(hooked).isEqualTo(futures);
  }

  @Test
  void aDecoratedPeriodicTaskComesBackAsItself() {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Queue<Object> hooked = new ConcurrentLinkedQueue<>();
    hooks.afterExecute = (task, failure) -> hooked.add(task);
    decoration = task -> new ReorderedTimer<>(task, 0, 0);

    Future<?> future = scheduler.scheduleWithFixedDelay(() -> {}, 0, 1, MILLISECONDS);

    Await.until("it has run three times", () -> hooked.size() >= 3);
    assertThat(hooked).allMatch(task -> task == future);
  }
}
