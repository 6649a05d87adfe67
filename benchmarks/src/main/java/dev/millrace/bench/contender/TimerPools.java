package dev.millrace.bench.contender;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceScheduler;
import io.netty.util.HashedWheelTimer;
import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The timer contenders. The schedulers get the spec's threads; the others have one by design. */
final class TimerPools {
  /** Far above what any case has pending. */
  private static final int BOUND = 4_000_000;

  private static final int FIRST_JAVA_WITH_FORK_JOIN_TIMERS = 25;

  static final List<Contender> ALL =
      List.of(
          BuiltIns.inFamily(
              Family.TIMER,
              "millrace-scheduler",
              Role.SUBJECT,
              "MillraceScheduler, bounded, with remove-on-cancel",
              TimerPools::millrace),
          BuiltIns.inFamily(
              Family.TIMER,
              "millrace-scheduler-slack",
              Role.CONTROL,
              "MillraceScheduler, bounded, with a slack of 1 ms",
              TimerPools::millraceWithSlack),
          BuiltIns.inFamily(
              Family.TIMER,
              "jdk-scheduler",
              Role.BASELINE,
              "ScheduledThreadPoolExecutor, with remove-on-cancel",
              TimerPools::jdk,
              Ability.BOUND),
          BuiltIns.inFamily(
              Family.TIMER,
              "jdk-timer",
              Role.PEER,
              "java.util.Timer, purged after each batch",
              spec -> new UtilTimer(),
              Ability.BOUND),
          BuiltIns.inFamily(
              Family.TIMER,
              "netty-wheel",
              Role.PEER,
              "Netty's HashedWheelTimer, with 65,536 ticks of 1 ms",
              Wheel::new),
          new Contender(
              "fork-join-timers",
              Family.TIMER,
              Role.PEER,
              "ForkJoinPool's own timers",
              BuiltIns.setOf(Ability.BOUND),
              FIRST_JAVA_WITH_FORK_JOIN_TIMERS,
              spec -> new Scheduler((ScheduledExecutorService) ForkJoinPools.start(spec))));

  private TimerPools() {}

  private static ExecutorService millrace(PoolSpec spec) {
    return started(MillraceExecutors.scheduled("measured", spec.workers(), BOUND), spec);
  }

  /** Its slack is one tick of Netty's wheel. */
  private static ExecutorService millraceWithSlack(PoolSpec spec) {
    return started(
        MillraceScheduler.builder("measured")
            .threads(spec.workers())
            .queueCapacity(BOUND)
            .slack(Duration.ofMillis(1))
            .build(),
        spec);
  }

  private static ExecutorService jdk(PoolSpec spec) {
    ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(spec.workers());
    scheduler.setRemoveOnCancelPolicy(true);
    return started(scheduler, spec);
  }

  private static ExecutorService started(ScheduledThreadPoolExecutor scheduler, PoolSpec spec) {
    scheduler.setThreadFactory(spec.threadFactory());
    scheduler.prestartAllCoreThreads();
    return new Scheduler(scheduler);
  }

  private static final class Scheduler extends TimerService {
    private final ScheduledExecutorService scheduler;

    Scheduler(ScheduledExecutorService scheduler) {
      this.scheduler = scheduler;
    }

    @Override
    public Future<?> schedule(Runnable task, long delayNanos) {
      return scheduler.schedule(task, delayNanos, NANOSECONDS);
    }

    @Override
    public void cancel(Object timer) {
      ((Future<?>) timer).cancel(false);
    }

    @Override
    void stop() {
      scheduler.shutdownNow();
    }
  }

  private static final class UtilTimer extends TimerService {
    private final Timer timer = new Timer(/* isDaemon= */ true);

    @Override
    public Object schedule(Runnable task, long delayNanos) {
      TimerTask once = new Once(task);
      timer.schedule(once, (delayNanos + 999_999) / 1_000_000);
      return once;
    }

    @Override
    public void cancel(Object task) {
      ((TimerTask) task).cancel();
    }

    @Override
    void purge() {
      timer.purge();
    }

    @Override
    void stop() {
      timer.cancel();
    }

    private static final class Once extends TimerTask {
      private final Runnable task;

      Once(Runnable task) {
        this.task = task;
      }

      @Override
      public void run() {
        task.run();
      }
    }
  }

  /**
   * Netty's wheel with its finest tick. It has so many buckets that a tick seldom walks past timers
   * that are not due.
   */
  private static final class Wheel extends TimerService {
    private final HashedWheelTimer wheel;

    /** Spares Netty a wrapper for each timer of the same task. A race only makes another. */
    private Adapter last = new Adapter(() -> {});

    private record Adapter(Runnable task) implements io.netty.util.TimerTask {
      @Override
      public void run(io.netty.util.Timeout timeout) {
        task.run();
      }
    }

    Wheel(PoolSpec spec) {
      wheel =
          new HashedWheelTimer(
              spec.threadFactory(), 1, MILLISECONDS, 65_536, /* leakDetection= */ false, BOUND);
      wheel.start();
    }

    @Override
    public Object schedule(Runnable task, long delayNanos) {
      Adapter adapter = last;
      if (adapter.task() != task) {
        adapter = new Adapter(task);
        last = adapter;
      }
      return wheel.newTimeout(adapter, delayNanos, NANOSECONDS);
    }

    @Override
    public void cancel(Object timer) {
      ((io.netty.util.Timeout) timer).cancel();
    }

    @Override
    void stop() {
      wheel.stop();
    }
  }
}
