package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Growth;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Handlers that drop a queued task and submit their own again, as the JDK's DiscardOldestPolicy
 * does.
 */
class ResubmittingHandlerTest {
  private static final int QUEUED = 50_000;
  private static final int BOUND = 1_000;

  @AutoClose final PoolFixture fixture = new PoolFixture();

  static Stream<Named<RejectedExecutionHandler>> handlers() {
    return Stream.of(
        Named.of("the JDK's", new ThreadPoolExecutor.DiscardOldestPolicy()),
        Named.of(
            "a user's own",
            (task, pool) -> {
              pool.getQueue().poll();
              pool.execute(task);
            }));
  }

  @ParameterizedTest
  @MethodSource("handlers")
  void afterAShrinkTheOldestGoUntilTheNewTaskFits(RejectedExecutionHandler handler)
      throws Exception {
    List<MillraceExecutor> pools =
        List.of(
            fixture.own(
                new MillraceExecutor(
                    1, 1, 1, HOURS, new MillraceQueue<>(QUEUED), fixture::newThread, handler)),
            fixture.build(
                fixture.builder(1, 1, QUEUED).growth(Growth.THREADS_FIRST).rejection(handler)));
    for (MillraceExecutor pool : pools) {
      fixture.occupy(pool, 1);
      List<Runnable> tasks = new ArrayList<>(ContractFixture.executeEmpty(pool, QUEUED));
      pool.resize(pool.limits().withQueueCapacity(BOUND));
      Task newest = Task.empty();
      tasks.add(newest);

      pool.execute(newest);

      assertThat(pool.shutdownNow()).isEqualTo(tasks.subList(tasks.size() - BOUND, tasks.size()));
    }
  }

  @Test
  void withNothingToDropTheJdksPolicyEndsInARejection() {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(1, 1, 0).rejection(new ThreadPoolExecutor.DiscardOldestPolicy()));
    fixture.occupy(pool, 1);

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("finds no queued task");
  }

  @Test
  void aHandlerThatDropsNothingStillSeesItsInnerCallsFail() {
    AtomicInteger depth = new AtomicInteger();
    AtomicBoolean caught = new AtomicBoolean();
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 3));
    overfill(pool, 3, 1);
    pool.setRejectedExecutionHandler(
        (task, unused) -> {
          if (depth.incrementAndGet() > 1) {
            throw new RejectedExecutionException();
          }
          caught.set(!ContractFixture.tryExecute(pool, task));
        });

    pool.execute(Task.empty());

    assertThat(caught).isTrue();
  }

  @Test
  void aHandlerThatRetriesOnceStillGivesUpThoughTheQueueShortensMeanwhile() {
    AtomicInteger calls = new AtomicInteger();
    AtomicBoolean retrying = new AtomicBoolean();
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 100));
    overfill(pool, 100, 1);
    pool.setRejectedExecutionHandler(
        (task, unused) -> {
          calls.incrementAndGet();
          if (retrying.getAndSet(true)) {
            throw new RejectedExecutionException();
          }
          pool.getQueue().poll();
          pool.execute(task);
          retrying.set(false);
        });

    assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();
    assertThat(calls).hasValue(2);
  }

  @Test
  void aSubclassThatWrapsItsTasksSurvivesTheJdksPolicyToo() {
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(
                fixture
                    .builder(1, 1, QUEUED)
                    .rejection(new ThreadPoolExecutor.DiscardOldestPolicy())) {
              @Override
              public void execute(Runnable task) {
                super.execute(() -> task.run());
              }
            });
    Gate gate = overfill(pool, QUEUED, BOUND);
    Task newest = Task.empty();

    pool.execute(newest);

    assertThat(pool.getQueue()).hasSize(BOUND);
    gate.open();
    newest.awaitRun();
  }

  private Gate overfill(MillraceExecutor pool, int queued, int bound) {
    Gate gate = fixture.occupy(pool, 1);
    ContractFixture.executeEmpty(pool, queued);
    pool.resize(pool.limits().withQueueCapacity(bound));
    return gate;
  }
}
