package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No pool can reach the future of a {@link CompletableFuture} stage, so none may drop one. */
@SuppressWarnings("FutureReturnValueIgnored")
class StagesTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  static Stream<RejectedExecutionHandler> discardingPolicies() {
    return Stream.of(
        Rejections.discard(),
        Rejections.discardOldest(),
        Rejections.discardLeastUrgent(),
        Rejections.fallback(task -> {}),
        new ThreadPoolExecutor.DiscardPolicy(),
        new ThreadPoolExecutor.DiscardOldestPolicy());
  }

  @ParameterizedTest
  @MethodSource("discardingPolicies")
  void aQueuedStageStaysAndANewOneIsRefused(RejectedExecutionHandler policy) throws Exception {
    List<ThreadPoolExecutor> pools = new ArrayList<>();
    pools.add(fixture.builder(1, 1, 1).build());
    pools.add(
        fixture
            .builder(1, 1, 1)
            .queueing(Queueing.PRIORITY)
            .decorator(task -> () -> task.run())
            .build());
    if (policy.toString().startsWith("Rejections")) {
      pools.add(MillraceScheduler.builder("t").threads(1).queueCapacity(1).build());
      pools.add(new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(1)));
    }
    for (ThreadPoolExecutor pool : pools) {
      fixture.own(pool).setRejectedExecutionHandler(policy);
      Gate busy = fixture.occupy(pool, 1);
      CompletableFuture<Integer> queued = CompletableFuture.supplyAsync(() -> 1, pool);

      assertThatThrownBy(() -> CompletableFuture.supplyAsync(() -> 2, pool))
          .isInstanceOf(RejectedExecutionException.class)
          .hasMessageContaining("would then never complete");
      assertThat(CompletableFuture.completedFuture(1).thenApplyAsync(one -> 2, pool))
          .isCompletedExceptionally();
      assertThat(pool.submit(Prioritized.runnable(9, Task.empty()))).isCancelled();

      busy.open();
      assertThat(PoolFixture.get(queued)).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theJdksPoliciesStayAsTheyAreInADropInOrOnRequest(boolean fromBuilder) {
    MillraceExecutor pool =
        fromBuilder
            ? fixture.build(fixture.builder(1, 1, 1).timing().keepJdkPolicies())
            : fixture.over(new MillraceQueue<>(1));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
    fixture.occupy(pool, 1);
    Future<?> evicted = pool.submit(Task.empty());
    CompletableFuture.runAsync(Task.empty(), pool);
    Task newest = Task.empty();
    pool.execute(newest);

    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    CompletableFuture.runAsync(Task.empty(), pool);

    assertThat(evicted).isNotDone();
    assertThat(pool.getQueue()).containsExactly(newest);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStageThatAGracefulShutdownReturnsRunsElsewhere(boolean forkJoin) throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1));
    fixture.occupy(pool, 1);
    CompletableFuture<Integer> stage = CompletableFuture.supplyAsync(() -> 1, pool);
    ExecutorService other =
        fixture.own(forkJoin ? new ForkJoinPool(1) : fixture.builder(1, 1, 1).build());
    Gate busy = fixture.occupy(other, 1);

    pool.shutdownGracefully(Duration.ZERO).unstarted().forEach(other::execute);
    if (other instanceof MillraceExecutor full) {
      assertThat(ContractFixture.tryExecute(full, Task.empty())).isFalse();
    }
    busy.open();

    assertThat(PoolFixture.get(stage)).isEqualTo(1);
  }

  @Test
  void aStageThatASchedulerHasNotStartedCompletesIfAnotherExecutorRunsIt() {
    MillraceScheduler scheduler = fixture.scheduler(MillraceScheduler.builder("test"));
    fixture.occupy(scheduler, 1);
    CompletableFuture<String> stage = CompletableFuture.supplyAsync(() -> "sent", scheduler);

    List<Runnable> unstarted = scheduler.shutdownGracefully(Duration.ZERO).unstarted();
    assertThat(unstarted).hasSize(1);
    unstarted.forEach(Runnable::run);

    assertThat(stage).isCompletedWithValue("sent");
  }
}
