package office;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static office.Office.EXECUTION;
import static office.Office.fact;
import static office.Office.outcome;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.annotation.Order;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** What decorators, handlers, policies and the log see. */
final class Customizing {
  private static final ThreadLocal<String> INSIDE = ThreadLocal.withInitial(() -> "");
  private static final List<String> DECORATED = new CopyOnWriteArrayList<>();

  private record Marked(String mark, Runnable task) implements Runnable {
    static TaskDecorator with(String mark) {
      return task -> {
        DECORATED.add(
            task instanceof RunnableScheduledFuture
                ? "timer"
                : task instanceof Future ? "future" : "task");
        return new Marked(mark, task);
      };
    }

    @Override
    public void run() {
      String outer = INSIDE.get();
      INSIDE.set(outer + "[" + mark + "]");
      try {
        task.run();
      } finally {
        INSIDE.set(outer);
      }
    }
  }

  static class First {
    @Bean
    @Order(1)
    TaskDecorator firstDecorator() {
      return Marked.with("first");
    }
  }

  static class Second {
    @Bean
    @Order(2)
    TaskDecorator secondDecorator() {
      return Marked.with("second");
    }
  }

  static class CallerRuns {
    @Bean
    ThreadPoolTaskExecutorCustomizer executorCustomizer() {
      return executor ->
          executor.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    }

    @Bean
    ThreadPoolTaskSchedulerCustomizer schedulerCustomizer() {
      return scheduler ->
          scheduler.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    }
  }

  static class LazyPool {
    @Bean
    @Lazy
    ThreadPoolExecutor reports() {
      return (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
    }
  }

  static void observe() throws Exception {
    try (ConfigurableApplicationContext context =
        Office.start(
            List.of(First.class, Second.class, LazyPool.class), EXECUTION + "mode=force")) {
      fact("a lazy pool exists", context.getBeanFactory().containsSingleton("reports"));
      ThreadPoolTaskExecutor executor = context.getBean(ThreadPoolTaskExecutor.class);
      ThreadPoolTaskScheduler scheduler = context.getBean(ThreadPoolTaskScheduler.class);
      fact("two decorators", List.of(inside(executor), inside(scheduler)));
      executor.setTaskDecorator(Marked.with("late"));
      scheduler.setTaskDecorator(Marked.with("late"));
      fact("a decorator that is set late", List.of(inside(executor), inside(scheduler)));
      fact(
          "through a proxy",
          outcome(() -> List.of(inside(proxy(executor)), inside(proxy(scheduler)))));
      whatADecoratorIsGiven(executor, scheduler);
      policies(scheduler.getScheduledThreadPoolExecutor());
      failures(executor, scheduler);
    }
    rejections();
  }

  private static void whatADecoratorIsGiven(
      ThreadPoolTaskExecutor executor, ThreadPoolTaskScheduler scheduler) throws Exception {
    DECORATED.clear();
    executor.execute(() -> {});
    executor.submit(() -> {});
    scheduler.submit(() -> 1);
    Semaphore runs = new Semaphore(0);
    Future<?> periodic = scheduler.scheduleAtFixedRate(runs::release, Duration.ofMillis(1));
    runs.acquire(3);
    periodic.cancel(false);
    AtomicInteger planned = new AtomicInteger();
    scheduler.schedule(() -> {}, last -> planned.incrementAndGet() > 3 ? null : Instant.now());
    Office.until(() -> planned.get() > 3);
    fact("a decorator is given", DECORATED);
  }

  private static void policies(ScheduledThreadPoolExecutor scheduler) {
    Future<?> cancelled = scheduler.schedule(() -> {}, 1, HOURS);
    cancelled.cancel(false);
    fact("a cancelled timer is still queued", scheduler.getQueue().contains(cancelled));
    fact(
        "the scheduler's policies",
        List.of(
            scheduler.getRemoveOnCancelPolicy(),
            scheduler.getExecuteExistingDelayedTasksAfterShutdownPolicy(),
            scheduler.getContinueExistingPeriodicTasksAfterShutdownPolicy()));
  }

  private static void failures(ThreadPoolTaskExecutor executor, ThreadPoolTaskScheduler scheduler)
      throws Exception {
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.list = new CopyOnWriteArrayList<>();
    log.start();
    ((Logger) LoggerFactory.getLogger("ROOT")).addAppender(log);
    CompletableFuture<String> uncaught = new CompletableFuture<>();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> uncaught.complete(failure.getMessage()));

    executor.execute(failing("execute"));
    fact("uncaught", uncaught.get(1, MINUTES));
    fact("a failed submit", outcome(executor.submit(failing("submit"))::get));
    fact(
        "a failed periodic task of the bare scheduler",
        outcome(
            scheduler
                    .getScheduledExecutor()
                    .scheduleAtFixedRate(failing("bare"), 0, 1, MILLISECONDS)
                ::get));
    AtomicInteger runs = new AtomicInteger();
    Future<?> periodic =
        scheduler.scheduleAtFixedRate(
            () -> {
              if (runs.incrementAndGet() == 1) {
                failing("periodic").run();
              }
            },
            Duration.ofMillis(1));
    Office.until(() -> runs.get() > 1 || periodic.isDone());
    fact("a failed periodic task goes on", periodic.cancel(false));
    fact(
        "logged failures",
        log.list.stream()
            .filter(line -> line.getThrowableProxy() != null)
            .map(line -> line.getThrowableProxy().getMessage())
            .toList());
    Thread.setDefaultUncaughtExceptionHandler(null);
  }

  private static void rejections() throws Exception {
    ConfigurableApplicationContext context;
    try {
      context =
          Office.start(
              List.of(First.class, CallerRuns.class),
              "spring.lifecycle.timeout-per-shutdown-phase=100ms",
              EXECUTION + "pool.core-size=1",
              EXECUTION + "pool.max-size=1",
              EXECUTION + "pool.queue-capacity=1");
    } catch (RuntimeException refused) {
      fact("with CallerRunsPolicy", "it does not start");
      return;
    }
    ThreadPoolTaskExecutor executor = context.getBean(ThreadPoolTaskExecutor.class);
    ThreadPoolExecutor pool = executor.getThreadPoolExecutor();
    ThreadPoolTaskScheduler scheduler = context.getBean(ThreadPoolTaskScheduler.class);
    Semaphore release = new Semaphore(0);
    executor.execute(release::acquireUninterruptibly);
    Office.until(release::hasQueuedThreads);
    executor.execute(() -> {});

    fact("a task that its caller runs", inside(executor));
    fact(
        "the handlers",
        List.of(
            pool.getRejectedExecutionHandler().getClass(),
            scheduler.getScheduledThreadPoolExecutor().getRejectedExecutionHandler().getClass()));
    pool.setRejectedExecutionHandler(
        (task, full) -> {
          fact("a handler is given", task.getClass().getSimpleName());
          full.getQueue().clear();
          full.getQueue().add(task);
        });
    DECORATED.clear();
    Future<?> requeued = executor.submit(() -> {});
    fact("decorations of a task that a handler queues", DECORATED);
    context.close();
    fact("the close cancels it", requeued.isCancelled());
    fact("a timer after the close is done", outcome(() -> scheduler.submit(() -> {}).isDone()));
    release.release();
  }

  private static Runnable failing(String message) {
    return () -> {
      throw new IllegalStateException(message);
    };
  }

  private static Executor proxy(Executor bean) {
    ProxyFactory proxies = new ProxyFactory(bean);
    proxies.setProxyTargetClass(true);
    return (Executor) proxies.getProxy();
  }

  private static String inside(Executor executor) throws Exception {
    return CompletableFuture.supplyAsync(INSIDE::get, executor).get(1, MINUTES);
  }
}
