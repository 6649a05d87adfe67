package office;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static office.Office.EXECUTION;
import static office.Office.SCHEDULING;
import static office.Office.fact;
import static office.Office.outcome;

import dev.millrace.MillraceScheduler;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** What becomes of tasks as the context pauses or closes, under Boot's shutdown properties. */
final class Closing {
  private static final String SHORT_PHASE = "spring.lifecycle.timeout-per-shutdown-phase=100ms";

  static class Buffer {
    volatile Runnable onDestroy = () -> {};

    /** These dependencies make Spring destroy it before the pools. */
    Buffer(ThreadPoolTaskExecutor executor, ThreadPoolTaskScheduler scheduler) {}

    @PreDestroy
    void flush() {
      onDestroy.run();
    }
  }

  static class OwnScheduler {
    @Bean(destroyMethod = "shutdown")
    MillraceScheduler poller() {
      return new MillraceScheduler(1);
    }
  }

  static void observe() throws Exception {
    closeWhileStuck("by default", false, SHORT_PHASE);
    closeWhileStuck(
        "accepting tasks",
        false,
        EXECUTION + "pool.shutdown.accept-tasks-after-context-close=true",
        SHORT_PHASE);
    closeWhileStuck("awaiting in vain", false, awaiting("100ms"));
    closeWhileStuck("awaiting", true, awaiting("1m"));
    closeWhileRunning();
    pause();
    try (ConfigurableApplicationContext context = Office.start(List.of(OwnScheduler.class))) {
      Future<?> timer = context.getBean(MillraceScheduler.class).schedule(() -> {}, 1, HOURS);
      context.close();
      fact("the application's own scheduler loses its timer", timer.isCancelled());
    }
  }

  private static String[] awaiting(String period) {
    return Stream.of(EXECUTION, SCHEDULING)
        .flatMap(
            prefix ->
                Stream.of(
                    prefix + "shutdown.await-termination=true",
                    prefix + "shutdown.await-termination-period=" + period))
        .toArray(String[]::new);
  }

  /** Each pool's only thread is stuck: until the beans are destroyed, or else past the close. */
  private static void closeWhileStuck(String name, boolean endsInTime, String... properties)
      throws Exception {
    ConfigurableApplicationContext context =
        Office.start(
            List.of(Buffer.class),
            Stream.concat(Stream.of(properties), Stream.of(EXECUTION + "pool.core-size=1"))
                .toArray(String[]::new));
    Map<String, AsyncTaskExecutor> pools = poolsOf(context);
    Map<String, Future<?>> tasks = new LinkedHashMap<>();
    CountDownLatch started = new CountDownLatch(pools.size());
    CountDownLatch release = new CountDownLatch(1);
    pools.forEach(
        (pool, executor) -> {
          tasks.put(pool + ", running", executor.submit(() -> stuck(started, release)));
          tasks.put(pool + ", queued", executor.submit(() -> "ran"));
        });
    started.await();
    TaskScheduler scheduler = context.getBean(TaskScheduler.class);
    Future<?> periodic = scheduler.scheduleAtFixedRate(() -> {}, Duration.ofHours(1));
    Future<?> timer =
        scheduler.schedule(() -> {}, Instant.now().plusSeconds(endsInTime ? 0 : 3_600));
    context.getBean(Buffer.class).onDestroy =
        () -> {
          pools.forEach(
              (pool, executor) ->
                  fact(
                      name + ", " + pool + ", takes a flush",
                      outcome(
                          () ->
                              tasks.put(pool + ", flush", executor.submit(() -> "ran")) == null)));
          if (endsInTime) {
            release.countDown();
          }
        };

    context.close();

    fact(name + ", the periodic task is cancelled", periodic.isCancelled());
    fact(
        name + ", the timer",
        timer.isCancelled() ? "cancelled" : timer.isDone() ? "ran" : "pending");
    tasks.forEach(
        (task, future) -> {
          if (!task.endsWith("running")) { // An interrupted one ends in its own time.
            fact(name + ", " + task + ", is done at the close", future.isDone());
          }
        });
    release.countDown();
    tasks.forEach(
        (task, future) -> fact(name + ", " + task, outcome(() -> future.get(1, MINUTES))));
  }

  private static String stuck(CountDownLatch started, CountDownLatch release) {
    started.countDown();
    try {
      release.await();
      return Thread.interrupted() ? "interrupted" : "ran";
    } catch (InterruptedException stopped) {
      return "interrupted";
    }
  }

  /** A task on each pool ends once Spring waits for it, unless the beans are destroyed first. */
  private static void closeWhileRunning() throws Exception {
    for (String pool : List.of("executor", "scheduler")) {
      ConfigurableApplicationContext context = Office.start(List.of(Buffer.class));
      CompletableFuture<String> first = new CompletableFuture<>();
      context.getBean(Buffer.class).onDestroy = () -> first.complete("the beans");
      Thread closer = new Thread(context::close);
      poolsOf(context)
          .get(pool)
          .submit(
              () -> {
                closer.start();
                Office.until(() -> first.isDone() || waitsForAPhase(closer));
                return first.complete("the task");
              });
      fact("the first to end with a task on the " + pool, first.get(1, MINUTES));
      closer.join();
    }
  }

  private static boolean waitsForAPhase(Thread closer) {
    return closer.getState() == Thread.State.TIMED_WAITING
        && Stream.of(closer.getStackTrace())
            .anyMatch(frame -> frame.getClassName().endsWith("LifecycleGroup"));
  }

  private static void pause() throws Exception {
    try (ConfigurableApplicationContext context = Office.start(List.of())) {
      Semaphore runs = new Semaphore(0);
      context.stop();
      poolsOf(context).values().forEach(pool -> pool.execute(runs::release));
      Thread.sleep(300);
      fact("runs during a pause", runs.availablePermits());
      context.start();
      fact("both run after it", runs.tryAcquire(2, 1, MINUTES));
    }
  }

  private static Map<String, AsyncTaskExecutor> poolsOf(ConfigurableApplicationContext context) {
    return new TreeMap<>(
        Map.of(
            "executor",
            Office.executorOf(context),
            "scheduler",
            context.getBean(ThreadPoolTaskScheduler.class)));
  }
}
