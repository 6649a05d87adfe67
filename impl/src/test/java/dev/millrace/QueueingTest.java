package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millrace.policy.Growth;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a pool promises whatever the order of its queue. */
@ParameterizedClass(name = "{0}")
@EnumSource(Queueing.class)
class QueueingTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter Queueing queueing;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 600})
  void theBoundIsExactAndShutdownNowReturnsEveryTask(int capacity) {
    MillraceExecutor pool = pool(3, capacity);
    fixture.occupy(pool, 3);

    List<Task> queued = ContractFixture.executeEmpty(pool, capacity);

    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    assertThat(pool.getQueue()).hasSize(capacity).containsExactlyInAnyOrderElementsOf(queued);
    assertThat(pool.getQueue().peek()).isIn(queued);
    assertThat(pool.getTaskCount()).isEqualTo(3 + capacity);
    assertThat(pool.shutdownNow()).containsExactlyInAnyOrderElementsOf(queued);
  }

  @Test
  void aShrinkLetsNothingInUntilThereIsRealRoom() {
    MillraceExecutor pool = pool(3, 30);
    fixture.occupy(pool, 3);
    List<Task> queued = ContractFixture.executeEmpty(pool, 8);

    pool.resize(pool.limits().withQueueCapacity(6));

    for (int i = 0; i < 3; i++) {
      assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
      assertThat(pool.remove(queued.get(i))).isTrue();
    }
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isTrue();
    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
  }

  @Test
  void aDrainKeepsTheTaskThatItsTargetRefuses() {
    MillraceExecutor pool = pool(2, 4);
    fixture.occupy(pool, 2);
    List<Task> queued = ContractFixture.executeEmpty(pool, 4);
    BlockingQueue<Runnable> target = new ArrayBlockingQueue<>(1);

    assertThatIllegalStateException().isThrownBy(() -> pool.getQueue().drainTo(target));

    assertThat(Stream.concat(target.stream(), pool.getQueue().stream()))
        .containsExactlyInAnyOrderElementsOf(queued);
    assertThat(pool.getQueue().remainingCapacity()).isEqualTo(1);
  }

  @Test
  void everyTaskOfATreeRunsOnce() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(3, 3, 50).queueing(queueing).rejection(Rejections.callerRuns()));
    CountDownLatch left = new CountDownLatch((2 << 12) - 1);
    LongAdder runs = new LongAdder();

    pool.execute(() -> fanOut(pool, 12, left, runs));

    assertThat(left.await(Await.PATIENCE_SECONDS, SECONDS)).isTrue();
    ContractFixture.finish(pool);
    assertThat(runs.sum()).isEqualTo((2 << 12) - 1);
  }

  private static void fanOut(Executor pool, int depth, CountDownLatch left, LongAdder runs) {
    for (int child = 0; depth > 0 && child < 2; child++) {
      pool.execute(Prioritized.runnable(child, () -> fanOut(pool, depth - 1, left, runs)));
    }
    runs.increment();
    left.countDown();
  }

  private MillraceExecutor pool(int threads, int capacity) {
    return fixture.build(fixture.builder(threads, threads, capacity).queueing(queueing));
  }

  @ParameterizedTest
  @EnumSource(Growth.class)
  void discardLeastUrgentDropsTheTaskThatWouldHaveStartedLast(Growth growth) throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 3)
                .growth(growth)
                .queueing(Queueing.PRIORITY)
                .rejection(Rejections.discardLeastUrgent()));
    Gate busy = fixture.occupy(pool, 1);
    List<Future<?>> futures = new ArrayList<>();

    for (int priority : new int[] {1, 9, 1, 1, 5, 0}) {
      futures.add(pool.submit(Prioritized.runnable(priority, Task.empty())));
    }
    busy.open();
    ContractFixture.finish(pool);

    assertThat(futures)
        .allMatch(Future::isDone)
        .map(Future::isCancelled)
        .containsExactly(false, false, true, true, false, true);
  }

  @Test
  void withoutPrioritiesTheLeastUrgentTaskIsTheNewOne() {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 1).rejection(Rejections.discardLeastUrgent()));
    fixture.occupy(pool, 1);
    Future<?> queued = pool.submit(Task.empty());

    assertThat(pool.submit(Prioritized.runnable(9, Task.empty()))).isCancelled();
    assertThat(queued).isNotDone();
  }
}
