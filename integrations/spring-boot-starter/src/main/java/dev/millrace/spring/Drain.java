package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.ManagedPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Waits until no pool has work. They all stay open meanwhile, so a task can hand work to any other
 * pool, in any order. All of its waits share one limit, and the pools stop when that is used up.
 * Only the thread that closes the context uses it.
 */
final class Drain {
  private static final Duration POLL = Duration.ofMillis(10);

  /**
   * A task that is on its way from a queue to a worker shows nowhere, so one quiet look is too few.
   */
  private static final int QUIET_LOOKS = 3;

  private final Map<String, ManagedPool> pools;
  private long nanosLeft;

  /** How many tasks the pools had accepted at the last look. */
  private long accepted;

  private boolean hasStopped;

  Drain(Map<String, ManagedPool> pools, Duration limit) {
    this.pools = pools;
    this.nanosLeft = NANOSECONDS.convert(limit);
  }

  /** Ends repeating tasks. It waits for the others too, but never stops them. */
  void awaitQuiet(List<ThreadPoolExecutor> others) {
    Stream.concat(pools.values().stream(), others.stream())
        .forEach(
            pool -> {
              if (pool instanceof SpringScheduler scheduler) {
                scheduler.endRepeatingTasks();
              }
            });
    List<ThreadPoolExecutor> readable = new ArrayList<>(others);
    for (int quiet = 0; quiet < QUIET_LOOKS; ) {
      if (nanosLeft <= 0 || Thread.currentThread().isInterrupted()) {
        stop(Duration.ZERO);
        return;
      }
      long start = System.nanoTime();
      long before = countAccepted(); // Work that moves between pools during the look changes it.
      boolean working = isAnyBusy(readable) || pools.values().stream().anyMatch(this::hasWork);
      accepted = countAccepted();
      quiet = working || accepted != before ? 0 : quiet + 1;
      LockSupport.parkNanos(POLL.toNanos());
      nanosLeft -= System.nanoTime() - start;
    }
  }

  /** Waits only if a pool has accepted a task since the last wait. */
  void awaitNewWork() {
    if (!hasStopped && countAccepted() != accepted) {
      awaitQuiet(List.of());
    }
  }

  void finish() {
    awaitNewWork();
    stop(Duration.ofNanos(Math.max(0, nanosLeft)));
  }

  private void stop(Duration timeout) {
    if (!hasStopped) {
      hasStopped = true;
      PoolStopper.stopAll(pools, timeout);
    }
  }

  private long countAccepted() {
    return pools.values().stream().mapToLong(pool -> pool.stats().submitted()).sum();
  }

  /** A named scheduler's timer is work if it runs once, and is due in the time that is left. */
  private boolean hasWork(ManagedPool pool) {
    return isBusy((ThreadPoolExecutor) pool)
        || (pool instanceof SpringScheduler scheduler
            && scheduler.getQueue().stream()
                .map(timer -> (RunnableScheduledFuture<?>) timer)
                .anyMatch(
                    timer ->
                        !timer.isPeriodic()
                            && !timer.isCancelled()
                            && timer.getDelay(NANOSECONDS) < nanosLeft));
  }

  /** Removes a pool that throws, since it cannot be waited for. */
  private static boolean isAnyBusy(List<ThreadPoolExecutor> others) {
    for (Iterator<ThreadPoolExecutor> each = others.iterator(); each.hasNext(); ) {
      ThreadPoolExecutor pool = each.next();
      try {
        if (isBusy(pool)) {
          return true;
        }
      } catch (RuntimeException | Error failure) {
        each.remove();
        PoolStopper.logFailure("wait for a " + pool.getClass().getName(), failure);
      }
    }
    return false;
  }

  /** The task that closes the context is no work, and nor is a timer. */
  private static boolean isBusy(ThreadPoolExecutor pool) {
    int closing = pool instanceof ManagedPool own && PoolStopper.isCallersPool(own) ? 1 : 0;
    return (!(pool instanceof ScheduledThreadPoolExecutor) && !pool.getQueue().isEmpty())
        || pool.getActiveCount() > closing;
  }
}
