package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** A bound refuses new timers, and never ends a task that repeats. */
@Timeout(120)
@SuppressWarnings("FutureReturnValueIgnored")
@Tag("slow")
class FullSchedulerTest {
  @AutoClose
  final Application application =
      new Application()
          .with(
              "millrace.schedulers.timers.threads=1",
              "millrace.schedulers.timers.queue-capacity=1",
              "millrace.task-scheduler.queue-capacity=1");

  @ParameterizedTest
  @CsvSource({
    "schedulers.timers, abort",
    "schedulers.timers, discard",
    "schedulers.timers, caller-runs",
    "schedulers.timers, discard-oldest",
    "task-scheduler, abort"
  })
  void aTriggerKeepsItsTimesThoughItsPlaceIsTakenWhileItRuns(String prefix, String rejection)
      throws Exception {
    application.with("millrace." + prefix + ".rejection=" + rejection).start();
    MillraceScheduler scheduler = prefix.equals("task-scheduler") ? boots() : timers();
    Duration gap = Duration.ofMillis(20);
    AtomicInteger planned = new AtomicInteger();
    BlockingQueue<Long> starts = new LinkedBlockingQueue<>();
    Runnable task =
        () -> {
          if (scheduler.getQueue().isEmpty()) {
            scheduler.schedule(() -> {}, 1, HOURS);
          }
          starts.add(System.nanoTime());
        };

    Future<?> runs =
        new ConcurrentTaskScheduler(scheduler)
            .schedule(task, last -> planned.incrementAndGet() > 3 ? null : Instant.now().plus(gap));

    List<Long> times = List.of(starts.take(), starts.take(), starts.take());
    assertThat(List.of(times.get(1) - times.get(0), times.get(2) - times.get(1)))
        .allMatch(nanos -> nanos > gap.toNanos() / 2);
    assertThat(runs.get()).isNull();
    assertThat(scheduler.stats().rejected()).isZero();
    Application.until("only the other timer is left", () -> scheduler.getQueue().size() == 1);
    assertThat(starts).isEmpty();
  }

  @Test
  void aNewTriggerIsStillRefused() {
    application.start();
    boots().schedule(() -> {}, 1, HOURS);

    assertThatThrownBy(
            () -> application.bean(TaskScheduler.class).schedule(() -> {}, last -> Instant.now()))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void discardOldestSparesWhatRepeats() {
    application.with("millrace.schedulers.timers.rejection=discard-oldest").start();
    MillraceScheduler timers = timers();
    Semaphore release = Application.block(timers);
    Future<?> once = timers.submit(() -> {});

    Future<?> periodic = timers.scheduleAtFixedRate(() -> {}, 0, 1, HOURS);
    assertThat(once).isCancelled();
    assertThat(timers.submit(() -> {})).isCancelled();
    assertThat(periodic.cancel(false)).isTrue();

    Future<?> cron = new ConcurrentTaskScheduler(timers).schedule(() -> {}, last -> Instant.now());
    assertThat(timers.submit(() -> {})).isCancelled();
    assertThat(cron.cancel(false)).isTrue();
    release.release();
  }

  @Test
  void theJdksCallerRunsPolicyRunsNoTimerEarly() {
    application.start();
    boots().setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    boots().schedule(() -> {}, 1, HOURS);

    assertThat(boots().submit(() -> {})).isDone();
    assertThatThrownBy(() -> boots().schedule(() -> {}, 1, HOURS))
        .isInstanceOf(RejectedExecutionException.class);
  }

  private MillraceScheduler timers() {
    return application.bean(MillraceScheduler.class);
  }

  private MillraceScheduler boots() {
    return (MillraceScheduler)
        application.bean(ThreadPoolTaskScheduler.class).getScheduledExecutor();
  }
}
