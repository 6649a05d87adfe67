package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.support.PeriodicTrigger;
import org.springframework.security.concurrent.DelegatingSecurityContextScheduledExecutorService;

/** A trigger that a full scheduler has accepted goes on repeating. */
@Timeout(120)
@SuppressWarnings("FutureReturnValueIgnored")
class TriggerSurvivalTest {
  private static final PeriodicTrigger OFTEN = new PeriodicTrigger(Duration.ofMillis(10));

  @AutoClose
  final Application application =
      new Application()
          .with(
              "millrace.schedulers.timers.threads=1",
              "millrace.schedulers.timers.queue-capacity=1");

  @Test
  void underCallerRunsATriggerThatIsDueIsRefusedOrRepeats() throws Exception {
    startBootsWithCallerRuns();
    ThreadPoolTaskScheduler scheduler = application.bean(ThreadPoolTaskScheduler.class);
    scheduler.schedule(() -> {}, Instant.now().plusSeconds(3600));
    CountDownLatch runs = new CountDownLatch(3);

    try {
      scheduler.schedule(runs::countDown, OFTEN);
    } catch (RejectedExecutionException refused) {
      assertThat(runs.getCount()).isEqualTo(3);
      return;
    }

    assertThat(runs.await(10, SECONDS)).as("%s runs are missing", runs.getCount()).isTrue();
  }

  @Test
  void underCallerRunsATriggerThatSetsUpAnotherGoesOn() throws Exception {
    startBootsWithCallerRuns();
    TaskScheduler scheduler = application.bean(ThreadPoolTaskScheduler.class);
    CountDownLatch runs = new CountDownLatch(3);
    AtomicBoolean first = new AtomicBoolean(true);

    scheduler.schedule(
        () -> {
          runs.countDown();
          if (first.getAndSet(false)) {
            scheduler.schedule(() -> {}, Instant.now().plusSeconds(3600));
            scheduler.schedule(() -> {}, OFTEN);
          }
        },
        OFTEN);

    assertThat(runs.await(10, SECONDS)).as("%s runs are missing", runs.getCount()).isTrue();
  }

  @Test
  void aTriggerBehindAWrappingExecutorGoesOn() throws Exception {
    application.start();
    ScheduledExecutorService timers = application.bean(MillraceScheduler.class);
    CountDownLatch runs = new CountDownLatch(3);

    new ConcurrentTaskScheduler(new DelegatingSecurityContextScheduledExecutorService(timers))
        .schedule(
            () -> {
              if (runs.getCount() == 3) {
                timers.schedule(() -> {}, 1, HOURS);
              }
              runs.countDown();
            },
            OFTEN);

    assertThat(runs.await(10, SECONDS)).as("%s runs are missing", runs.getCount()).isTrue();
  }

  @Test
  void discardOldestDropsOneTaskWhenARepeatingOneHasPassedTheBound() throws Exception {
    application.with("millrace.schedulers.timers.rejection=discard-oldest").start();
    MillraceScheduler timers = application.bean(MillraceScheduler.class);
    Semaphore inPeriodic = new Semaphore(0);
    Semaphore inBlocker = new Semaphore(0);
    timers.resize(limits -> limits.withQueueCapacity(2));
    timers.scheduleWithFixedDelay(inPeriodic::acquireUninterruptibly, 0, 1, HOURS);
    Application.until("the periodic task runs", inPeriodic::hasQueuedThreads);
    timers.execute(inBlocker::acquireUninterruptibly);
    Future<?> oldest = timers.submit(() -> {});
    timers.resize(limits -> limits.withQueueCapacity(1));
    inPeriodic.release();
    Application.until("the thread is blocked", inBlocker::hasQueuedThreads);

    Future<?> newest = timers.submit(() -> {});
    inBlocker.release();

    assertThat(Stream.of(oldest, newest).filter(Future::isCancelled)).hasSize(1);
  }

  private void startBootsWithCallerRuns() {
    application
        .with(
            "millrace.task-scheduler.queue-capacity=1",
            "millrace.task-scheduler.rejection=caller-runs")
        .start();
  }
}
