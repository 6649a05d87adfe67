package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code autoSize} on real threads. {@code SizeControllerTest} judges the sizes that it finds. */
@SuppressWarnings("FutureReturnValueIgnored")
class AutoSizeTest {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @ParameterizedTest
  @EnumSource(Queueing.class)
  void itGrowsWhileNoTaskEndsAndStopsAtTheMaximum(Queueing queueing) {
    int max = 3 * CORES;
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, max, 10 * max).queueing(queueing).autoSize());
    Gate gate = fixture.gate();

    for (int i = 0; i < 2 * max; i++) {
      pool.execute(gate::pass);
    }

    gate.awaitArrivals(max);
    assertThat(pool.getPoolSize()).isEqualTo(max);
    assertThat(pool.stats().targetThreads()).hasValue(max);
    assertThat(pool.stats().toString()).endsWith("(tasks wait, none ends, and the cores are free)");
    assertThat(pool.limits()).isEqualTo(PoolLimits.of(1, max, 10 * max, Duration.ofHours(1)));
  }

  @Test
  void itComesDownWhenThreadsOnlyQueueForOneConnectionAndLosesNoTask() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(60, 64, 1_000).autoSize());
    Semaphore connection = new Semaphore(1, true);
    AtomicInteger chains = new AtomicInteger(100);
    AtomicBoolean enough = new AtomicBoolean();
    Runnable query =
        new Runnable() {
          @Override
          public void run() {
            connection.acquireUninterruptibly();
            LockSupport.parkNanos(200_000);
            connection.release();
            if (enough.get()) {
              chains.decrementAndGet();
            } else {
              pool.execute(this);
            }
          }
        };
    Collections.nCopies(chains.get(), query).forEach(pool::execute);

    pool.resize(limits -> limits.withThreads(1, 64));

    Await.until("the pool shrinks", () -> pool.getPoolSize() < 30);
    enough.set(true);
    Await.until("every chain of tasks has ended", () -> chains.get() == 0);
  }

  @Test
  void itBacksOffWhileEveryTaskFails() {
    backsOffFrom(pool -> pool.submit(AutoSizeTest::timeOut));
  }

  @Test
  void aTaskThatItHadToInterruptHasFailedThoughItReturns() {
    backsOffFrom(
        pool ->
            pool.execute(
                () -> {
                  while (!Thread.interrupted()) {
                    LockSupport.park();
                  }
                }));
  }

  @Test
  void aTaskThatWasCancelledInTheQueueIsNoSuccess() {
    backsOffFrom(
        pool -> {
          pool.submit(AutoSizeTest::timeOut);
          pool.submit(Task.empty()).cancel(false);
        });
  }

  private static Object timeOut() throws InterruptedException, TimeoutException {
    Thread.sleep(5);
    throw new TimeoutException();
  }

  private void backsOffFrom(Consumer<MillraceExecutor> submit) {
    int size = 2 * CORES + 20;
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(size, size + 1, 100_000)
                .autoSize()
                .interruptAfter(Duration.ofMillis(10)));
    Await.until("the target has risen", () -> pool.stats().toString().contains("must stay"));
    Collections.nCopies(40_000, pool).forEach(submit);

    pool.resize(limits -> limits.withThreads(1, size));

    Await.until("it backs off", () -> pool.stats().toString().contains("nearly every task fails"));
    pool.shutdownNow();
  }

  @Test
  void aResizeMovesTheTargetIntoTheNewBounds() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 2, 5).autoSize());

    pool.resize(limits -> limits.withThreads(CORES + 5, CORES + 9));
    assertThat(pool.stats().targetThreads()).hasValue(CORES + 5);

    pool.resize(limits -> limits.withThreads(0, 1));
    assertThat(pool.stats().targetThreads()).hasValue(1);
  }

  @Test
  void itGrowsThoughABoundOnWaitingKeepsTheQueueEmpty() throws InterruptedException {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(1, 2 * CORES, 100).autoSize().rejectIfWaitExceeds(Duration.ofNanos(1)));
    Gate gate = fixture.gate();

    for (int accepted = 1; accepted <= 2 * CORES; accepted++) {
      Await.until("a task is accepted", () -> ContractFixture.tryExecute(pool, gate::pass));
      gate.awaitArrivals(accepted);
      // For a millisecond, the prediction that admitted this task still counts its worker as free.
      Thread.sleep(2);
    }

    assertThat(pool.getPoolSize()).isEqualTo(2 * CORES);
    assertThat(ContractFixture.tryExecute(pool, gate::pass)).isFalse();
    assertThat(pool.getQueue()).isEmpty();
  }

  @Test
  @Tag("slow")
  void oneRefusalDuringALongHangIsEnoughToMakeALargePoolGrow() {
    int size = Math.max(60, CORES);
    MillraceExecutor pool = fixture.build(fixture.builder(size, 2 * size, 100).autoSize());
    fixture.occupy(pool, size);
    pool.resize(limits -> limits.withRejectIfWaitExceeds(Duration.ofNanos(1)));

    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();

    Await.until("the target rises", () -> pool.stats().targetThreads().orElseThrow() > size);
  }

  @Test
  void theWorkersThatItAddsDoNotBecomeDaemons() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 2 * CORES, 10 * CORES).autoSize());
    Set<Boolean> inherited = ConcurrentHashMap.newKeySet();
    pool.setThreadFactory(
        worker -> {
          if (Thread.currentThread().getName().endsWith("-sizing")) {
            inherited.add(new Thread(worker).isDaemon());
          }
          return fixture.newThread(worker);
        });

    fixture.occupy(pool, 2 * CORES);

    assertThat(inherited).containsExactly(false);
  }

  @Test
  void workersThatWaitForRoomAreNotRefusedWhileItCanGrow() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 100 * CORES, 1)
                .autoSize()
                .rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    CyclicBarrier together = new CyclicBarrier(CORES);
    Callable<Object> parent =
        () -> {
          together.await();
          pool.execute(Task.empty());
          pool.execute(Task.empty());
          return "done";
        };

    for (Future<Object> each : pool.invokeAll(Collections.nCopies(CORES, parent))) {
      assertThat(PoolFixture.get(each)).isEqualTo("done");
    }
  }
}
