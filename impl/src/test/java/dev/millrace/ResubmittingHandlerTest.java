package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Growth;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Handlers that drop a queued task and submit their own again, as the JDK's DiscardOldestPolicy
 * does.
 */
class ResubmittingHandlerTest {
  private static final int QUEUED = 50_000;
  private static final int BOUND = 1_000;

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void afterAShrinkTheJdksPolicyDropsOneTaskForEachSubmit() {
    for (MillraceExecutor pool : poolsWith(new ThreadPoolExecutor.DiscardOldestPolicy())) {
      overfill(pool, QUEUED, BOUND);
      List<Runnable> queued = List.copyOf(pool.getQueue());
      Letter newest = new Letter();

      pool.execute(newest);

      assertThat(newest.fates).containsExactly(DropReason.DISCARDED);
      assertThat(pool.shutdownNow()).isEqualTo(queued);
    }
  }

  @Test
  void aSubclassOfItDropsOneTaskAndIsThenRefused() {
    for (MillraceExecutor pool : poolsWith(new ThreadPoolExecutor.DiscardOldestPolicy() {})) {
      overfill(pool, QUEUED, BOUND);

      assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();

      assertThat(pool.getQueue()).hasSize(QUEUED - 1);
    }
  }

  @Test
  void aUsersOwnIsRefusedBeforeTheStackOverflows() {
    RejectedExecutionHandler handler =
        (task, pool) -> {
          pool.getQueue().poll();
          pool.execute(task);
        };
    for (MillraceExecutor pool : poolsWith(handler)) {
      overfill(pool, QUEUED, BOUND);

      assertThat(ContractFixture.tryExecute(pool, Task.empty())).isFalse();

      assertThat(pool.getQueue()).hasSize(QUEUED - 64);
    }
  }

  private List<MillraceExecutor> poolsWith(RejectedExecutionHandler handler) {
    return List.of(
        fixture.own(
            new MillraceExecutor(
                1, 1, 1, HOURS, new MillraceQueue<>(QUEUED), fixture::newThread, handler)),
        fixture.build(
            fixture.builder(1, 1, QUEUED).growth(Growth.THREADS_FIRST).rejection(handler)));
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

  @ParameterizedTest
  @CsvSource({"true, false", "true, true", "false, false", "false, true"})
  void discardOldestOverAHandOffTriesAgainUntilAWorkerIsFree(boolean jdk, boolean subclass)
      throws Exception {
    Gate busy = fixture.gate();
    AtomicInteger refusals = new AtomicInteger();
    BlockingQueue<Runnable> handOff =
        new SynchronousQueue<>() {
          @Override
          public boolean offer(Runnable task) {
            if (refusals.incrementAndGet() < 3) {
              return false;
            }
            busy.open(); // The worker comes free just before the third try.
            Await.until("the worker takes the task", () -> super.offer(task));
            return true;
          }
        };
    ThreadPoolExecutor pool =
        jdk
            ? fixture.own(new ThreadPoolExecutor(1, 1, 1, HOURS, handOff, fixture::newThread))
            : fixture.over(handOff);
    pool.setRejectedExecutionHandler(
        subclass ? new DiscardOldestPolicy() {} : new DiscardOldestPolicy());
    pool.execute(busy::pass);

    assertThat(PoolFixture.get(pool.submit(() -> "ran"))).isEqualTo("ran");
  }

  @Test
  void aSubclassOfDiscardOldestDoesNotEmptyTheQueueDuringAHang() {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 100).rejectIfWaitExceeds(Duration.ofHours(1)));
    fixture.occupy(pool, 1);
    for (int i = 0; i < 10; i++) {
      pool.execute(() -> {});
    }
    pool.resize(limits -> limits.withRejectIfWaitExceeds(Duration.ofMillis(1)));
    Await.until(
        "the hang shows in the predicted wait",
        () -> pool.stats().predictedWait().orElseThrow().toMillis() > 200);
    pool.setRejectedExecutionHandler(new DiscardOldestPolicy() {});

    for (int i = 0; i < 10; i++) {
      assertThat(catchThrowable(() -> pool.execute(() -> {})))
          .isInstanceOf(RejectedExecutionException.class);
    }

    assertThat(pool.getQueue()).hasSize(10);
  }

  private Gate overfill(MillraceExecutor pool, int queued, int bound) {
    Gate gate = fixture.occupy(pool, 1);
    ContractFixture.executeEmpty(pool, queued);
    pool.resize(pool.limits().withQueueCapacity(bound));
    return gate;
  }
}
