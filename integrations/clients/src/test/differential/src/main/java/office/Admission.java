package office;

import static office.Office.EXECUTION;
import static office.Office.fact;
import static office.Office.outcome;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** How many tasks are accepted while none ends, under each kind of limit. */
final class Admission {
  static void observe() throws Exception {
    try (ConfigurableApplicationContext context = Office.start(List.of())) {
      ThreadPoolTaskExecutor executor = context.getBean(ThreadPoolTaskExecutor.class);
      flood("by default", executor, 15_000);
      fact(
          "a higher core size",
          outcome(
              () -> {
                executor.setCorePoolSize(16);
                return executor.getThreadPoolExecutor().getCorePoolSize();
              }));
      ThreadPoolTaskScheduler scheduler = context.getBean(ThreadPoolTaskScheduler.class);
      Instant later = Instant.now().plusSeconds(3_600);
      fact("timers accepted", accepted(110_000, () -> scheduler.schedule(() -> {}, later)));
    }
    for (String limits :
        List.of(
            "max-size=20", "queue-capacity=2", "queue-capacity=2 max-size=9", "queue-capacity=0")) {
      String[] properties =
          Stream.of(limits.split(" "))
              .map(limit -> EXECUTION + "pool." + limit)
              .toArray(String[]::new);
      try (ConfigurableApplicationContext context = Office.start(List.of(), properties)) {
        flood(limits, context.getBean(ThreadPoolTaskExecutor.class), 220);
      }
    }
  }

  private static void flood(String name, ThreadPoolTaskExecutor executor, int tasks)
      throws Exception {
    Semaphore release = new Semaphore(0);
    AtomicInteger ran = new AtomicInteger();
    Runnable task =
        () -> {
          release.acquireUninterruptibly();
          ran.incrementAndGet();
        };
    int accepted = accepted(tasks, () -> executor.execute(task));
    fact(name + ", accepted", accepted);
    fact(name + ", threads", executor.getPoolSize());
    fact(
        name + ", limits",
        List.of(
            executor.getCorePoolSize(),
            executor.getMaxPoolSize(),
            executor.getQueueCapacity(),
            executor.getKeepAliveSeconds(),
            executor.getThreadPoolExecutor().allowsCoreThreadTimeOut()));
    release.release(accepted);
    Office.until(() -> ran.get() == accepted);
  }

  private static int accepted(int most, Runnable submitting) {
    int count = 0;
    try {
      for (; count < most; count++) {
        submitting.run();
      }
      return count;
    } catch (TaskRejectedException full) {
      return count;
    }
  }
}
