package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.support.CronTrigger;

/** What happens to tasks as the context closes. */
@Timeout(120)
@SuppressWarnings("FutureReturnValueIgnored")
@Tag("slow")
class ShutdownTest {
  @AutoClose
  final Application application =
      new Application()
          .with(Application.ORDERS)
          .with(
              "millrace.pools.audit.max-threads=1",
              "millrace.pools.audit.queue-capacity=5",
              "millrace.schedulers.timers.threads=1",
              "millrace.schedulers.timers.queue-capacity=5",
              "millrace.shutdown-timeout=1h");

  static class Database implements DisposableBean {
    final List<String> events = new CopyOnWriteArrayList<>();

    @Override
    public void destroy() {
      events.add("destroyed");
    }
  }

  public static class Jobs {
    @Scheduled(cron = "0 0 0 29 2 *")
    public void distant() {}

    @Scheduled(cron = "0 * * * * *", scheduler = "timers")
    public void eachMinute() {}
  }

  @Test
  void aTaskCanHandWorkRoundEveryPoolBeforeAnyBeanIsDestroyed() throws Exception {
    application.start(Database.class);
    Database database = application.bean(Database.class);
    MillraceExecutor audit = application.pool("audit");
    MillraceExecutor orders = application.pool("orders");
    MillraceScheduler timers = application.bean(MillraceScheduler.class);
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);
    Thread closer = new Thread(application::close);
    orders.execute(
        () -> {
          untilDraining(closer);
          audit.execute(
              () ->
                  timers.schedule(
                      () ->
                          executor.execute(
                              () -> orders.execute(() -> database.events.add("saved"))),
                      100,
                      MILLISECONDS));
        });

    closer.start();
    closer.join();

    assertThat(database.events).containsExactly("saved", "destroyed");
    assertThat(List.of(audit, orders, timers)).allMatch(ExecutorService::isTerminated);
  }

  /** Has no dependency on the pool, as is so with {@code @Async("orders")}. */
  static class Buffer implements DisposableBean {
    private final Database database;
    Executor pool;

    Buffer(Database database) {
      this.database = database;
    }

    @Override
    public void destroy() {
      Thread closer = Thread.currentThread();
      pool.execute(
          () -> {
            untilDraining(closer);
            database.events.add("flushed");
          });
    }
  }

  @Test
  void whatABeanHandsToANamedPoolAsItIsDestroyedEndsBeforeTheNextResourceCloses() {
    application.start(Database.class, Buffer.class);
    Database database = application.bean(Database.class);
    application.bean(Buffer.class).pool = application.pool("orders");

    application.close();

    assertThat(database.events).containsExactly("flushed", "destroyed");
  }

  @Test
  void aTaskOfBootsSchedulerCanStillHandOverWork() throws Exception {
    application.start();
    assertHandsOver(application.bean(ThreadPoolTaskScheduler.class));
  }

  @Test
  void bootsTimeOutForAPhaseIsTheDefaultLimit() {
    application.properties.remove("millrace.shutdown-timeout");
    application.with("spring.lifecycle.timeout-per-shutdown-phase=50ms").start();
    Future<?> timer = application.bean(MillraceScheduler.class).schedule(() -> {}, 25, SECONDS);

    application.close();

    assertThat(timer).isCancelled();
  }

  @Test
  void aShutdownTimeoutAloneDrainsBootsExecutor() throws Exception {
    application.properties.keySet().removeIf(key -> !key.equals("millrace.shutdown-timeout"));
    application.with("spring.task.execution.pool.core-size=1").start();
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);
    Thread closer = new Thread(application::close);
    executor.execute(() -> untilDraining(closer));
    Future<String> queued = executor.submit(() -> "ran");

    closer.start();
    closer.join();

    assertThat(queued.get()).isEqualTo("ran");
  }

  static class OwnPools {
    @Bean
    ThreadPoolTaskExecutor legacy() {
      return new ThreadPoolTaskExecutor();
    }
  }

  @Test
  void aTaskOnTheApplicationsOwnExecutorCanStillHandOverWork() throws Exception {
    application.start(OwnPools.class);
    assertHandsOver(application.bean(ThreadPoolTaskExecutor.class));
  }

  private void assertHandsOver(AsyncTaskExecutor executor) throws Exception {
    MillraceExecutor orders = application.pool("orders");
    Thread closer = new Thread(application::close);
    CountDownLatch started = new CountDownLatch(1);
    Future<Future<String>> handedOver =
        executor.submit(
            () -> {
              started.countDown();
              untilDraining(closer);
              Thread.sleep(300); // A drain that ignored this task would be over by now.
              untilDraining(closer);
              return orders.submit(() -> "saved");
            });
    started.await();

    closer.start();
    closer.join();

    assertThat(handedOver.get().get()).isEqualTo("saved");
  }

  @Test
  void noRepeatingOrDistantTaskHoldsUpTheClose() {
    application.start(Jobs.class);
    MillraceScheduler timers = application.bean(MillraceScheduler.class);
    application.bean(TaskScheduler.class).schedule(() -> {}, new CronTrigger("* * * * * *"));
    timers.scheduleAtFixedRate(() -> LockSupport.parkNanos(1_000_000), 0, 1, NANOSECONDS);
    Future<?> distant = timers.schedule(() -> {}, 1, DAYS);

    application.close();

    assertThat(distant).isCancelled();
    assertThat(application.messages())
        .anyMatch(line -> line.startsWith("Pool \"timers\" left 1 tasks unstarted"));
  }

  @Test
  void whenTheLimitIsUpTasksAreInterruptedAndTheRestIsLogged() {
    application.with("millrace.shutdown-timeout=50ms").start();
    Future<?> hung = application.pool("audit").submit(() -> new CountDownLatch(1).await(1, HOURS));
    Future<?> queued = application.pool("audit").submit(() -> {});

    application.close();

    assertThatThrownBy(hung::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(queued).isCancelled();
    assertThat(application.messages())
        .anyMatch(line -> line.contains("\"audit\" did not drain in time"))
        .anyMatch(line -> line.contains("\"audit\" left 1 tasks"));
  }

  @Test
  void thePoolsSurviveAStop() throws Exception {
    application.start();

    application.context.stop();
    application.context.start();

    assertThat(application.pool("orders").submit(() -> 1).get()).isEqualTo(1);
    assertThat(application.bean(ThreadPoolTaskExecutor.class).submit(() -> 2).get()).isEqualTo(2);
  }

  public static class OneTimeJob {
    final CountDownLatch ran = new CountDownLatch(1);

    @Scheduled(initialDelay = 1_000, scheduler = "timers")
    public void once() {
      ran.countDown();
    }
  }

  @Test
  void aOneTimeJobStillRunsButACronTaskFromADrainingTaskDoesNot() throws Exception {
    application.start(OneTimeJob.class);
    OneTimeJob job = application.bean(OneTimeJob.class);
    TaskScheduler scheduler =
        new ConcurrentTaskScheduler(application.bean(MillraceScheduler.class));
    Thread closer = new Thread(application::close);
    Future<Future<?>> cron =
        application
            .pool("orders")
            .submit(
                () -> {
                  untilDraining(closer);
                  return scheduler.schedule(() -> {}, new CronTrigger("* * * * * *"));
                });

    closer.start();
    closer.join();

    assertThat(job.ran.getCount()).isZero();
    assertThat(cron.get()).isCancelled();
  }

  @Test
  void noFutureOfBootsOwnTwoIsStranded() {
    application
        .with(
            "millrace.shutdown-timeout=50ms",
            "spring.task.execution.pool.core-size=1",
            "spring.lifecycle.timeout-per-shutdown-phase=50ms")
        .start();
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);
    ThreadPoolTaskScheduler scheduler = application.bean(ThreadPoolTaskScheduler.class);
    List<Semaphore> stuck = List.of(Application.block(executor), Application.block(scheduler));
    List<CompletableFuture<?>> queued =
        List.of(
            executor.submitCompletable(() -> "never"),
            executor.submitCompletable(() -> {}),
            scheduler.submitCompletable(() -> "never"),
            scheduler.submitCompletable(() -> {}));

    application.close();

    assertThat(queued).allMatch(Future::isCancelled);
    stuck.forEach(Semaphore::release);
  }

  @Test
  void aTaskThatIgnoresItsInterruptIsLoggedAndLeftBehind() {
    application.with("millrace.shutdown-timeout=50ms").start();
    Semaphore stuck = Application.block(application.pool("audit"));

    application.close();

    assertThat(application.messages()).anyMatch(line -> line.endsWith("Some still run"));
    stuck.release();
  }

  @Test
  void aTaskMayCloseTheContext() throws Exception {
    application.start();

    Future<Boolean> interrupted =
        application
            .pool("orders")
            .submit(
                () -> {
                  application.close();
                  return Thread.currentThread().isInterrupted();
                });

    assertThat(interrupted.get()).isFalse();
  }

  @Test
  void closingAChildContextLeavesItsParentsPoolsOpen() throws Exception {
    application.start();
    ConfigurableApplicationContext child =
        new SpringApplicationBuilder(Application.Base.class)
            .parent(application.context)
            .web(WebApplicationType.NONE)
            .registerShutdownHook(false)
            .run();
    MillraceExecutor childs = child.getBean("orders", MillraceExecutor.class);

    child.close();

    assertThat(childs.isTerminated()).isTrue();
    assertThat(application.pool("orders").submit(() -> 1).get()).isEqualTo(1);
  }

  /** Has work under way, and then fails as a web server does whose port is taken. */
  static class LateFailure implements SmartLifecycle {
    static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    LateFailure(ThreadPoolTaskExecutor executor, Database database) {
      Thread starter = Thread.currentThread();
      executor.execute(
          () -> {
            untilDraining(starter);
            EVENTS.add("ran after " + database.events);
          });
    }

    @Override
    public void start() {
      throw new IllegalStateException("The port is taken");
    }

    @Override
    public void stop() {}

    @Override
    public boolean isRunning() {
      return false;
    }
  }

  @Test
  void aStartThatFailsLateDrainsThePoolsFirst() {
    assertThatThrownBy(() -> application.start(Database.class, LateFailure.class))
        .hasRootCauseMessage("The port is taken");

    assertThat(LateFailure.EVENTS).containsExactly("ran after []");
  }

  static class EarlyFailure {
    static final List<Future<?>> TIMERS = new CopyOnWriteArrayList<>();

    EarlyFailure(MillraceScheduler named, ThreadPoolTaskScheduler boots) {
      TIMERS.add(named.schedule(() -> {}, 1, DAYS));
      TIMERS.add(boots.schedule(() -> {}, Instant.now().plus(Duration.ofDays(1))));
      throw new IllegalStateException("No database");
    }
  }

  @Test
  void aStartThatFailsEarlyCancelsWhatIsQueued() {
    assertThatThrownBy(() -> application.start(EarlyFailure.class))
        .hasRootCauseMessage("No database");

    assertThat(EarlyFailure.TIMERS).hasSize(2).allMatch(Future::isCancelled);
  }

  private static void untilDraining(Thread closer) {
    Application.until(
        "the pools are draining",
        () ->
            Stream.of(closer.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("awaitQuiet")));
  }
}
