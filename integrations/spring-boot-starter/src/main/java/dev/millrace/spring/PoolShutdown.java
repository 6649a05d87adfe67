package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.ManagedPool;
import dev.millrace.MillraceScheduler;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.config.OneTimeTask;
import org.springframework.scheduling.config.ScheduledTaskHolder;

/**
 * Drains Millrace's pools as the context closes, within one limit. They all stay open until none
 * has work, so a task can hand work to any other pool, in any order.
 */
final class PoolShutdown implements SmartLifecycle, ApplicationListener<ContextRefreshedEvent> {
  private static final Duration POLL = Duration.ofMillis(10);

  /**
   * A task that is on its way from a queue to a worker shows nowhere, so one quiet look is too few.
   */
  private static final int QUIET_LOOKS = 3;

  private final ConfigurableApplicationContext context;
  private final PoolDiscovery discovery;
  private final Duration limit;
  private volatile boolean hasStarted;

  PoolShutdown(ConfigurableApplicationContext context, PoolDiscovery discovery, Duration limit) {
    this.context = context;
    this.discovery = discovery;
    this.limit = limit;
  }

  @Override
  public void onApplicationEvent(ContextRefreshedEvent event) {
    if (event.getApplicationContext() == context) {
      hasStarted = true;
    }
  }

  /** After the web server has stopped, and while the application's own executors still run. */
  @Override
  public int getPhase() {
    return ThreadPoolTaskExecutor.DEFAULT_PHASE + 1;
  }

  @Override
  public boolean isRunning() {
    return true; // Spring stops only the beans that are running.
  }

  @Override
  public void start() {}

  /** Spring also calls this when a start fails, as at a port that is taken. */
  @Override
  public void stop() {
    if (hasStarted && !context.isClosed()) {
      return; // A context that is only paused needs its pools again.
    }
    long deadline = System.nanoTime() + NANOSECONDS.convert(limit);
    Map<String, ManagedPool> pools = discovery.millracePools();
    endRepeatingTasks(pools.values());
    awaitQuiet(pools.values(), springsExecutors(), deadline);
    PoolStopper.stopAll(pools, timeLeft(deadline));
  }

  private void endRepeatingTasks(Collection<ManagedPool> pools) {
    context
        .getBeansOfType(
            ScheduledTaskHolder.class,
            /* includeNonSingletons= */ false,
            /* allowEagerInit= */ false)
        .values()
        .stream()
        .flatMap(holder -> holder.getScheduledTasks().stream())
        .filter(task -> !(task.getTask() instanceof OneTimeTask))
        .forEach(task -> task.cancel(false));
    for (ManagedPool pool : pools) {
      if (pool instanceof DrainableScheduler scheduler) {
        scheduler.endRepeatingTasks();
      }
    }
    cancelPeriodicTimers(pools);
  }

  private static void cancelPeriodicTimers(Collection<ManagedPool> pools) {
    pools.stream()
        .flatMap(PoolShutdown::timersOf)
        .filter(RunnableScheduledFuture::isPeriodic)
        .forEach(timer -> timer.cancel(false));
  }

  /** Returns the application's own executors, whose tasks may still hand work to a pool. */
  private List<ThreadPoolExecutor> springsExecutors() {
    return context
        .getBeansOfType(
            ThreadPoolTaskExecutor.class,
            /* includeNonSingletons= */ false,
            /* allowEagerInit= */ false)
        .values()
        .stream()
        .filter(ThreadPoolTaskExecutor::isRunning)
        .map(ThreadPoolTaskExecutor::getThreadPoolExecutor)
        .toList();
  }

  private static void awaitQuiet(
      Collection<ManagedPool> pools, List<ThreadPoolExecutor> others, long deadline) {
    long accepted = -1;
    for (int quiet = 0;
        quiet < QUIET_LOOKS
            && !timeLeft(deadline).isZero()
            && !Thread.currentThread().isInterrupted(); ) {
      long before = accepted;
      cancelPeriodicTimers(pools); // One that was running at the last look was not in its queue.
      boolean working =
          others.stream()
                  .anyMatch(other -> !other.getQueue().isEmpty() || other.getActiveCount() > 0)
              || pools.stream().anyMatch(pool -> hasWork(pool, timeLeft(deadline)));
      accepted = pools.stream().mapToLong(pool -> pool.stats().submitted()).sum();
      quiet = working || accepted != before ? 0 : quiet + 1;
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  /**
   * A timer is work if it runs once, and is due in the time that is left. The task that closes the
   * context is none.
   */
  private static boolean hasWork(ManagedPool pool, Duration left) {
    boolean waiting =
        pool instanceof MillraceScheduler
            ? timersOf(pool)
                .anyMatch(
                    timer ->
                        !timer.isPeriodic()
                            && !timer.isCancelled()
                            && timer.getDelay(NANOSECONDS) < left.toNanos())
            : pool.stats().queueDepth() > 0;
    return waiting || pool.stats().activeThreads() > (PoolStopper.isCallersPool(pool) ? 1 : 0);
  }

  private static Stream<RunnableScheduledFuture<?>> timersOf(ManagedPool pool) {
    return pool instanceof MillraceScheduler scheduler
        ? scheduler.getQueue().stream().map(timer -> (RunnableScheduledFuture<?>) timer)
        : Stream.empty();
  }

  private static Duration timeLeft(long deadline) {
    return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }
}
