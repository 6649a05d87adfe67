package dev.millrace.examples.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceQueue;
import dev.millrace.MillraceScheduler;
import dev.millrace.PoolBuilder;
import dev.millrace.ShutdownResult;
import dev.millrace.clients.Eventually;
import dev.millrace.policy.Decorators;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guide's examples of making, changing and ending a pool. */
class BasicsTest {
  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

  @RegisterExtension final Pools pools = new Pools();

  @Test
  void theConstructorsStandInForThoseOfTheJdk() throws Exception {
    ThreadPoolExecutor pool = new MillraceExecutor(8, 32, 60, SECONDS, new MillraceQueue<>(10_000));
    ScheduledExecutorService timers = new MillraceScheduler(2);
    pools.add(timers);

    pools.occupy(pools.add(pool), 8);
    Future<String> ninth = pool.submit(() -> "queued");

    assertThat(pool.getPoolSize()).isEqualTo(8);
    assertThat(pool.getQueue()).hasSize(1);
    pools.release();
    assertThat(Pools.resultOf(ninth)).isEqualTo("queued");
    assertThat(Pools.resultOf(timers.schedule(() -> "due", 1, MILLISECONDS))).isEqualTo("due");
  }

  @Test
  void aPoolFromAFactoryThrowsWhenItIsFull() throws Exception {
    MillraceExecutor mail = MillraceExecutors.fixed("mail", 4, 1_000);

    pools.occupy(pools.add(mail), 4);
    for (int i = 0; i < 1_000; i++) {
      mail.execute(() -> {});
    }

    assertThatThrownBy(() -> mail.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("mail");
  }

  @Test
  void theOtherFactoriesMakePoolsThatRunTasks() throws Exception {
    List<ExecutorService> kinds =
        List.of(
            MillraceExecutors.single("single", 10),
            MillraceExecutors.cached("cached", 10),
            MillraceExecutors.scheduled("scheduled", 1, 10),
            MillraceExecutors.workStealing("stealing", 2, 10),
            MillraceExecutors.priority("priority", 2, 10),
            MillraceExecutors.cpuBound("cpu", 10),
            MillraceExecutors.ioBound("io", 10));
    kinds.forEach(pools::add);

    for (ExecutorService pool : kinds) {
      assertThat(Pools.resultOf(pool.submit(() -> "ran"))).isEqualTo("ran");
    }
  }

  @Test
  void theThreadsAreAsTheBuilderSays() throws Exception {
    CompletableFuture<String> died = new CompletableFuture<>();
    Thread.UncaughtExceptionHandler handler =
        (thread, failure) -> died.complete(thread.getName() + ": " + failure.getMessage());
    MillraceExecutor pool =
        MillraceExecutor.builder("reports")
            .threads(2)
            .queueCapacity(100)
            .keepAlive(Duration.ofMinutes(5))
            .coreTimeOut(true)
            .prestart(true)
            .daemon(true)
            .uncaughtExceptionHandler(handler)
            .build();
    pools.add(pool);

    assertThat(pool.getPoolSize()).isEqualTo(2);
    assertThat(pool.getKeepAliveTime(SECONDS)).isEqualTo(300);
    assertThat(pool.allowsCoreThreadTimeOut()).isTrue();
    assertThat(Pools.resultOf(pool.submit(() -> Thread.currentThread().isDaemon()))).isTrue();
    pool.execute(
        () -> {
          throw new IllegalStateException("broken");
        });
    assertThat(Pools.resultOf(died)).matches("reports-[12]: broken");
  }

  @Test
  void aSubclassTakesTheBuilderAndItsThreadFactory() throws Exception {
    MyPool pool =
        MillraceExecutor.builder("hooked")
            .threads(1)
            .queueCapacity(1)
            .threadFactory(worker -> new Thread(worker, "mine"))
            .build(MyPool::new);

    pools.add(pool).execute(() -> {});

    assertThat(Pools.resultOf(pool.hooked)).isEqualTo("mine");
  }

  @Test
  void aTaskThatIsHandedOutKeepsItsContext() throws Exception {
    PoolBuilder builder = MillraceExecutor.builder("orders").threads(1).queueCapacity(1);
    builder.decorator(Decorators.carrying(TENANT)).handOutDecorated();
    MillraceExecutor pool = pools.add(builder.build());
    pools.occupy(pool, 1);
    CompletableFuture<String> seen = new CompletableFuture<>();
    TENANT.set("acme");
    pool.execute(() -> seen.complete(TENANT.get()));
    TENANT.remove();

    pool.shutdownNow().forEach(Runnable::run);

    assertThat(seen).isCompletedWithValue("acme");
  }

  @Test
  void aResizeStartsThreadsForQueuedTasks() throws Exception {
    MillraceExecutor pool = pools.add(MillraceExecutors.fixed("orders", 1, 10));
    pools.occupy(pool, 1);
    Future<String> queued = pool.submit(() -> "ran");

    pool.resize(limits -> limits.withThreads(16, 64).withQueueCapacity(5_000));

    assertThat(Pools.resultOf(queued)).isEqualTo("ran");
    assertThat(pool.limits().maxThreads()).isEqualTo(64);
    assertThat(pool.limits().queueCapacity()).isEqualTo(5_000);

    Properties properties = new Properties();
    properties.setProperty("keepAlive", "30s");
    pool.resize(limits -> limits.with(properties));
    assertThat(pool.limits().keepAlive()).hasSeconds(30);
  }

  @Test
  void aGracefulShutdownLetsAcceptedTasksEnd() {
    MillraceExecutor pool = pools.add(MillraceExecutors.fixed("orders", 1, 10));
    Future<String> accepted = pool.submit(() -> "ran");

    assertThat(stop(pool, Pools.PATIENCE)).isEmpty();
    assertThat(accepted).succeedsWithin(Duration.ZERO);
    assertThat(pool.isTerminated()).isTrue();
  }

  @Test
  void aGracefulShutdownInterruptsAndCancelsWhenItsTimeIsUp() throws Exception {
    MillraceExecutor pool = pools.add(MillraceExecutors.fixed("orders", 1, 10));
    CountDownLatch started = new CountDownLatch(1);
    Future<Boolean> running =
        pool.submit(
            () -> {
              started.countDown();
              return new CountDownLatch(1).await(1_000, SECONDS);
            });
    Pools.await(started);
    Future<String> queued = pool.submit(() -> "ran");

    assertThat(stop(pool, Duration.ofMillis(1))).singleElement().isSameAs(queued);
    assertThat(queued).isCancelled();
    assertThatThrownBy(() -> Pools.resultOf(running))
        .hasCauseInstanceOf(InterruptedException.class);
  }

  @Test
  void missedRunsAreNotMadeUp() throws Exception {
    CountDownLatch fiveRuns = new CountDownLatch(5);
    Runnable poll =
        () -> {
          fiveRuns.countDown();
          pools.awaitRelease();
        };
    MillraceScheduler scheduler =
        MillraceScheduler.builder("polls").threads(1).queueCapacity(10).skipMissedRuns().build();
    ScheduledFuture<?> polling = scheduler.scheduleAtFixedRate(poll, 0, 10, MILLISECONDS);
    pools.add(scheduler);
    Eventually.until(
        "the first run has lasted ten periods",
        () -> fiveRuns.getCount() == 4 && polling.getDelay(MILLISECONDS) < -100);

    long released = System.nanoTime();
    pools.release();
    Pools.await(fiveRuns);

    // One run comes at once, and three more need three deadlines. A burst would need none.
    assertThat(System.nanoTime() - released).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(20));
  }

  private static List<Runnable> stop(MillraceExecutor pool, Duration timeout) {
    ShutdownResult result = pool.shutdownGracefully(timeout);
    List<Runnable> neverStarted = result.unstarted();
    return neverStarted;
  }

  private static final class MyPool extends MillraceExecutor {
    final CompletableFuture<String> hooked = new CompletableFuture<>();

    MyPool(PoolBuilder builder) {
      super(builder);
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
      hooked.complete(thread.getName());
    }
  }
}
