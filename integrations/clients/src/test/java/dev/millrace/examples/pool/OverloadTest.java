package dev.millrace.examples.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.Rejections;
import dev.millrace.clients.Eventually;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.policy.PoolOverloadedException;
import dev.millrace.policy.TaskDroppedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guide's examples of a pool that has more work than it can do. */
class OverloadTest {
  @RegisterExtension final Pools pools = new Pools();

  private final AtomicInteger prices = new AtomicInteger();
  private final CompletableFuture<Duration> retryAfter = new CompletableFuture<>();

  @Test
  void sheddingSaysWhenToTryAgainAndDropsNothing() throws Exception {
    MillraceExecutor pool =
        pools.add(oneThread().queueCapacity(100_000).shedLoad(Duration.ofMillis(50)).build());
    pools.occupy(pool, 1);
    List<CompletableFuture<String>> answers = new ArrayList<>();

    Eventually.until(
        "a caller is told to try later",
        () -> {
          answers.add(priceOrTryLater(pool));
          return retryAfter.isDone();
        });
    pools.drain(pool);

    assertThat(retryAfter.join()).isPositive();
    assertThat(pool.stats().shed()).isEqualTo(1);
    assertThat(answers).allMatch(Future::isDone);
    assertThat(prices).hasValue(answers.size() - 1);
  }

  @Test
  void aTaskDoesNotStartForACallerWhoHasTimedOut() throws Exception {
    MillraceExecutor pool = pools.add(oneThread().build());
    pools.occupy(pool, 1);

    CompletableFuture<String> price =
        pool.submitCompletable(this::price).orTimeout(200, MILLISECONDS);

    assertThatThrownBy(() -> Pools.resultOf(price)).hasCauseInstanceOf(TimeoutException.class);
    Eventually.until("its place is free", () -> pool.getQueue().isEmpty());
    pools.drain(pool);
    assertThat(prices).hasValue(0);
  }

  @Test
  void aDroppableTaskIsEitherRunOrTold() throws Exception {
    MillraceExecutor pool = pools.add(oneThread().rejection(Rejections.discard()).build());
    Client accepted = new Client();
    Client discarded = new Client();
    pools.occupy(pool, 1);

    pool.execute(new Reply(accepted));
    pool.execute(new Reply(discarded));
    pools.drain(pool);

    assertThat(accepted.statuses).containsExactly(200);
    assertThat(discarded.statuses).containsExactly(503);
  }

  @Test
  void aLongPredictedWaitIsRefusedThoughTheQueueHasRoom() throws Exception {
    MillraceExecutor pool = boundedInTime();
    pools.occupy(pool, 4);

    Eventually.until(
        "a task is refused",
        () -> catchThrowable(() -> pool.execute(() -> {})) instanceof RejectedExecutionException);

    assertThat(pool.getQueue().remainingCapacity()).isPositive();
  }

  @Test
  void onlyATaskWhoseCallerWillLearnOfItExpires() throws Exception {
    MillraceExecutor pool = boundedInTime();
    pool.resize(limits -> limits.withRejectIfWaitExceeds(null)); // Both tasks must get in.
    pools.occupy(pool, 4);
    Client client = new Client();

    pool.execute(() -> client.send(200));
    CompletableFuture<String> price = pool.submitCompletable(this::price);

    assertThatThrownBy(() -> Pools.resultOf(price)).hasCauseInstanceOf(TaskDroppedException.class);
    pools.drain(pool);
    assertThat(prices).hasValue(0);
    assertThat(client.statuses).containsExactly(200);
    assertThat(pool.stats().late()).isPositive();
  }

  @Test
  void aLongRunIsInterrupted() {
    MillraceExecutor pool = boundedInTime();
    pool.resize(limits -> limits.withExpireAfter(null)); // However late its thread starts.

    Future<Boolean> hung = pool.submit(() -> new CountDownLatch(1).await(1_000, SECONDS));

    assertThatThrownBy(() -> Pools.resultOf(hung)).hasCauseInstanceOf(InterruptedException.class);
    assertThat(pool.stats().interrupted()).isEqualTo(1);
  }

  @Test
  void aTaskDoesNotStartAfterItsDeadline() throws Exception {
    MillraceExecutor pool = pools.add(oneThread().timing().build());
    pools.occupy(pool, 1);

    Throwable answer =
        catchThrowable(
            () -> {
              CompletableFuture<String> price =
                  pool.within(Duration.ofMillis(250)).submitCompletable(this::price);
              Pools.resultOf(price);
            });
    pools.drain(pool);

    // It expires, unless the worker has hung for so long that it is refused at once.
    assertThat(answer).isNotNull();
    assertThat(pool.stats().expired() + pool.stats().tooLate()).isEqualTo(1);
    assertThat(prices).hasValue(0);
  }

  @Test
  void aSubmitterWaitsForRoom() throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("imports")
            .threads(2)
            .queueCapacity(10)
            .rejection(Rejections.waitUpTo(Duration.ofMinutes(1)))
            .build();
    pools.occupy(pools.add(pool), 2);

    Thread submitter =
        new Thread(() -> IntStream.range(0, 11).forEach(i -> pool.execute(this::price)));
    submitter.start();
    Eventually.until("it waits", () -> submitter.getState() == Thread.State.TIMED_WAITING);
    pools.release();

    Eventually.until("every task has run", () -> prices.get() == 11);
    assertThat(pool.stats().rejected()).isZero();
  }

  @Test
  void threePoliciesRunARejectedTaskElsewhere() throws Exception {
    for (RejectedExecutionHandler policy :
        List.of(
            Rejections.callerRuns(),
            Rejections.handOverTo(Runnable::run),
            Rejections.fallback(Runnable::run))) {
      MillraceExecutor pool = pools.add(oneThread().queueCapacity(0).rejection(policy).build());
      pools.occupy(pool, 1);

      assertThat(Pools.resultOf(pool.submit(Thread::currentThread)))
          .isSameAs(Thread.currentThread());
    }
  }

  @Test
  void aDiscardedTaskHasItsFutureCancelled() throws Exception {
    MillraceExecutor pool = pools.add(oneThread().rejection(Rejections.discardOldest()).build());
    pools.occupy(pool, 1);

    Future<String> older = pool.submit(this::price);
    Future<String> newer = pool.submit(this::price);
    pools.release();

    assertThat(older).isCancelled();
    assertThat(Pools.resultOf(newer)).isEqualTo("9.99");
  }

  private MillraceExecutor boundedInTime() {
    MillraceExecutor pool =
        MillraceExecutor.builder("search")
            .threads(4)
            .queueCapacity(10_000)
            .rejectIfWaitExceeds(Duration.ofMillis(100))
            .expireAfter(Duration.ofMillis(200))
            .interruptAfter(Duration.ofMillis(500))
            .build();
    return pools.add(pool);
  }

  private static PoolBuilder oneThread() {
    return MillraceExecutor.builder("prices").threads(1).queueCapacity(1);
  }

  private CompletableFuture<String> priceOrTryLater(MillraceExecutor pool) {
    try {
      return pool.submitCompletable(this::price);
    } catch (PoolOverloadedException e) {
      return tryLater(e.retryAfter());
    }
  }

  private CompletableFuture<String> tryLater(Duration time) {
    retryAfter.complete(time);
    return CompletableFuture.completedFuture("Try later");
  }

  private String price() {
    prices.incrementAndGet();
    return "9.99";
  }

  record Reply(Client client) implements Runnable, Droppable {
    @Override
    public void run() {
      client.send(200);
    }

    @Override
    public void dropped(DropReason reason) {
      client.send(503);
    }
  }

  static final class Client {
    final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();

    void send(int status) {
      statuses.add(status);
    }
  }
}
