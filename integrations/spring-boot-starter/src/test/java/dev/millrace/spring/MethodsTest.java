package dev.millrace.spring;

import static dev.millrace.spring.Application.until;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.TaskDroppedException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.context.event.SimpleApplicationEventMulticaster;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.security.task.DelegatingSecurityContextAsyncTaskExecutor;

/** Spring's calls are labelled by method, counted once if they fail, and tied to their futures. */
@SuppressWarnings("FutureReturnValueIgnored")
@Tag("slow")
class MethodsTest {

  @AutoClose
  final Application application =
      new Application()
          .with(
              "millrace.pools.orders.max-threads=1",
              "millrace.pools.orders.queue-capacity=2",
              "millrace.task-executor.max-threads=1",
              "millrace.task-executor.queue-capacity=2",
              "spring.task.execution.mode=force");

  /** Each method runs what it is given, on the pool that the property "pool" names. */
  @Async("${pool}")
  static class Mailer {
    public void plain(Runnable body) {
      body.run();
    }

    public Future<String> future(Runnable body) {
      body.run();
      return CompletableFuture.completedFuture("sent");
    }

    public CompletableFuture<String> completable(Runnable body) {
      body.run();
      return CompletableFuture.completedFuture("sent");
    }
  }

  static class Pools {
    @Bean
    ThreadPoolTaskExecutor own() {
      ThreadPoolTaskExecutor own = new ThreadPoolTaskExecutor();
      own.setMaxPoolSize(1);
      own.setQueueCapacity(2);
      return own;
    }

    @Bean
    ThreadPoolTaskExecutor decorated() {
      ThreadPoolTaskExecutor decorated = own();
      decorated.setTaskDecorator(task -> () -> task.run());
      return decorated;
    }

    @Bean
    @org.springframework.cloud.context.config.annotation.RefreshScope
    Executor scoped() {
      return own();
    }

    @Bean(destroyMethod = "shutdownNow")
    ExecutorService bare() {
      return new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(2));
    }

    @Bean
    Executor secured(@Qualifier("orders") Executor orders) {
      return new DelegatingSecurityContextAsyncTaskExecutor(new TaskExecutorAdapter(orders));
    }
  }

  private Mailer start(String pool) {
    return application
        .with(
            "pool=" + pool,
            "millrace.schedulers.timers.threads=1",
            "millrace.schedulers.timers.queue-capacity=9")
        .start(Mailer.class, Pools.class, Handlers.class)
        .bean(Mailer.class);
  }

  static class Handlers {
    @Bean
    Queue<Throwable> handled() {
      return new ConcurrentLinkedQueue<>();
    }

    @Bean
    AsyncConfigurer configurer(@Qualifier("handled") Queue<Throwable> handled) {
      return new AsyncConfigurer() {
        @Override
        public AsyncUncaughtExceptionHandler getAsyncUncaughtExceptionHandler() {
          return (failure, method, arguments) -> handled.add(failure);
        }
      };
    }
  }

  private static void fail() {
    throw new IllegalStateException("broken");
  }

  private List<String> rows(String pool) {
    return application.registered(pool).busiestLabels().stream()
        .map(row -> row.get("label") + " " + row.get("completed") + " " + row.get("failed"))
        .sorted()
        .toList();
  }

  private Object failed(String pool) {
    return ((Map<?, ?>) application.registered(pool).toMap().get("stats")).get("failed");
  }

  private ThreadPoolExecutor executor(String pool) {
    return (ThreadPoolExecutor) application.registered(pool).underlying();
  }

  @ParameterizedTest
  @CsvSource({
    "applicationTaskExecutor, applicationTaskExecutor",
    "orders, orders",
    "own, own",
    "bare, bare",
    "secured, orders",
    "scoped, scoped",
    "timers, timers",
    "taskScheduler, taskScheduler"
  })
  void eachFormIsLabelledAndItsFailureCountedOnce(String bean, String pool) throws Exception {
    Mailer mailer = start(bean);

    mailer.plain(MethodsTest::fail);
    assertThatThrownBy(mailer.future(MethodsTest::fail)::get)
        .hasCause(new IllegalStateException("broken"));
    assertThatThrownBy(mailer.completable(MethodsTest::fail)::get)
        .hasCause(new IllegalStateException("broken"));
    assertThat(mailer.completable(() -> {}).get()).isEqualTo("sent");

    until("all have ended", () -> executor(pool).getCompletedTaskCount() == 4);
    assertThat(rows(pool))
        .containsExactly("Mailer.completable 2 1", "Mailer.future 1 1", "Mailer.plain 1 1");
    assertThat(failed(pool)).isEqualTo(3L);
    assertThat(application.context.getBean("handled"))
        .hasToString("[java.lang.IllegalStateException: broken]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"applicationTaskExecutor", "orders", "own", "bare", "decorated"})
  void aFutureThatTimesOutFreesItsPlaceAndOneThatRunsIsLeftAlone(String pool) throws Exception {
    Mailer mailer = start(pool);
    Semaphore release = new Semaphore(0);
    AtomicInteger ran = new AtomicInteger();
    AtomicBoolean interrupted = new AtomicBoolean();
    CompletableFuture<String> running =
        mailer.completable(
            () -> {
              release.acquireUninterruptibly();
              interrupted.set(Thread.interrupted());
              fail();
            });
    until("it runs", release::hasQueuedThreads);

    for (int i = 0; i < 10; i++) {
      assertThatThrownBy(mailer.completable(ran::incrementAndGet).orTimeout(1, MILLISECONDS)::get)
          .hasCauseInstanceOf(TimeoutException.class);
      assertThat(executor(pool).getQueue()).isEmpty();
    }
    assertThat(running.cancel(true)).isTrue();
    release.release();

    assertThat(mailer.completable(() -> {}).get()).isEqualTo("sent");
    assertThat(ran).hasValue(0);
    assertThat(interrupted).isFalse();
    assertThat(failed(pool)).isEqualTo(1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"applicationTaskExecutor", "orders", "own"})
  void aFutureEndsIfTheCloseDropsItsTask(String pool) {
    application.with(
        "millrace.shutdown-timeout=0", "spring.lifecycle.timeout-per-shutdown-phase=10ms");
    Mailer mailer = start(pool);
    Semaphore release = Application.block(executor(pool));
    CompletableFuture<String> waiting = mailer.completable(() -> {});

    application.close();
    release.release();

    assertThat(waiting).isCancelled();
  }

  @ParameterizedTest
  @CsvSource({"applicationTaskExecutor, task-executor", "orders, pools.orders"})
  void everyFormExpiresAndIsLogged(String pool, String prefix) {
    application.with(
        "millrace." + prefix + ".expire-after=200ms", "millrace." + prefix + ".queue-capacity=9");
    Mailer mailer = start(pool);
    Semaphore release = Application.block(executor(pool));
    AtomicInteger ran = new AtomicInteger();

    mailer.plain(ran::incrementAndGet);
    Future<String> future = mailer.future(ran::incrementAndGet);
    CompletableFuture<String> completable = mailer.completable(ran::incrementAndGet);

    for (String method : List.of("plain", "future", "completable")) {
      String line =
          "A call of Mailer."
              + method
              + " waited too long for pool \""
              + pool
              + "\", and was dropped";
      until(line, () -> application.messages().contains(line));
    }
    release.release();
    assertThat(future).isCancelled();
    assertThatThrownBy(completable::join)
        .isInstanceOf(CancellationException.class)
        .hasRootCauseInstanceOf(TaskDroppedException.class);
    assertThat(ran).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"applicationTaskExecutor", "orders", "own"})
  void theDiagnosisHasTheWaitingMethodsAndARejectionIsSprings(String pool) {
    Mailer mailer = start(pool);
    Semaphore release = Application.block(executor(pool));
    mailer.plain(() -> {});
    mailer.completable(() -> {});

    assertThatThrownBy(() -> mailer.completable(() -> {}))
        .isInstanceOf(TaskRejectedException.class);
    assertThat(application.registered(pool).diagnose().orElseThrow().queuedLabels())
        .isEqualTo(Map.of("Mailer.plain", 0.5, "Mailer.completable", 0.5));
    release.release();
  }

  @ParameterizedTest
  @ValueSource(strings = {"applicationTaskExecutor", "own"})
  void aCallThatRacesItsCancelEitherNeverRunsOrIsCounted(String pool) throws Exception {
    application.with(
        "millrace.task-executor.queue-capacity=100000", "millrace.pools.own.queue-capacity=100000");
    Mailer mailer = start(pool);
    AtomicLong threw = new AtomicLong();

    for (int i = 0; i < 20_000; i++) {
      CompletableFuture<String> call =
          mailer.completable(
              () -> {
                threw.incrementAndGet();
                fail();
              });
      for (int spin = i % 200; spin > 0; spin--) {
        Thread.onSpinWait();
      }
      call.cancel(false);
      assertThat(call.isCompletedExceptionally()).isTrue();
    }
    mailer.completable(() -> {}).get();

    assertThat(failed(pool)).isEqualTo(threw.get());
  }

  static class Jobs {
    final AtomicInteger cronRuns = new AtomicInteger();
    final AtomicInteger delayRuns = new AtomicInteger();

    @Scheduled(fixedDelay = 1, scheduler = "${pool}")
    void delay() {
      failTwice(delayRuns);
    }

    @Scheduled(cron = "* * * * * *", scheduler = "${pool}")
    void cron() {
      failTwice(cronRuns);
    }

    @Scheduled(initialDelay = 1, scheduler = "${pool}")
    void once() {
      fail();
    }

    private static void failTwice(AtomicInteger runs) {
      if (runs.incrementAndGet() <= 2) {
        fail();
      }
    }
  }

  static class Swallowing {
    final AtomicInteger handled = new AtomicInteger();

    /** With one, the scheduler runs a wrapper around each timer. */
    @Bean
    TaskDecorator decorator() {
      return task -> () -> task.run();
    }

    @Bean
    ThreadPoolTaskSchedulerCustomizer swallow() {
      return scheduler -> scheduler.setErrorHandler(failure -> handled.incrementAndGet());
    }
  }

  @ParameterizedTest
  @CsvSource({"taskScheduler, false", "taskScheduler, true", "timers, false"})
  void scheduledMethodsAreLabelledAndCountedWhateverTheHandlerDoes(String pool, boolean swallows) {
    application
        .with(
            "pool=" + pool,
            "millrace.schedulers.timers.threads=1",
            "millrace.schedulers.timers.queue-capacity=9")
        .start(
            swallows ? new Class<?>[] {Jobs.class, Swallowing.class} : new Class<?>[] {Jobs.class});
    Jobs jobs = application.bean(Jobs.class);

    until("they carry on", () -> jobs.cronRuns.get() > 2 && jobs.delayRuns.get() > 2);

    assertThat(rows(pool))
        .map(row -> row.replaceFirst(" \\d+", ""))
        .containsExactly("Jobs.cron 2", "Jobs.delay 2", "Jobs.once 1");
    assertThat(failed(pool)).isEqualTo(5L);
    if (swallows) {
      assertThat(application.bean(Swallowing.class).handled).hasValue(5);
    }
  }

  record Sale() {}

  static class Audit {
    @Async("orders")
    @EventListener
    public void record(Sale sale) {}

    @EventListener
    public void count(Sale sale) {}
  }

  @Test
  void listenersAreLabelledUnderAsyncAndUnderAMulticastersExecutor() {
    application.with("millrace.task-executor.queue-capacity=100").start(Audit.class);
    SimpleApplicationEventMulticaster events =
        application.bean(SimpleApplicationEventMulticaster.class);
    events.setTaskExecutor(application.bean(ThreadPoolTaskExecutor.class));

    application.context.publishEvent(new Sale());

    until("one has run", () -> rows("orders").equals(List.of("Audit.record 1 0")));
    until("the other has", () -> rows("applicationTaskExecutor").contains("Audit.count 1 0"));
    events.setTaskExecutor(null);
  }
}
