package dev.millrace.spring;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.policy.PoolLimits;
import java.time.Duration;

/** Works out the limits that properties give, in the same way at the start and after a refresh. */
final class Limits {
  /** Boot's executor and scheduler are unbounded by default, and get these bounds. */
  static final int DEFAULT_QUEUE = 10_000;

  static final int DEFAULT_MOST_THREADS = 200;
  static final int DEFAULT_TIMERS = 100_000;

  private static final Duration DEFAULT_KEEP_ALIVE = Duration.ofSeconds(60);

  private Limits() {}

  /** For a named pool. One number of threads stands for both. */
  static PoolLimits of(PoolProperties pool) {
    Integer max = pool.maxThreads() != null ? pool.maxThreads() : pool.coreThreads();
    if (max == null || pool.queueCapacity() == null) {
      throw new IllegalArgumentException(
          "a pool needs queue-capacity, and core-threads or max-threads");
    }
    return of(
        pool,
        requireNonNullElse(pool.coreThreads(), max),
        max,
        pool.queueCapacity(),
        DEFAULT_KEEP_ALIVE);
  }

  /**
   * For Boot's executor, given its own settings. Over Boot's unbounded queue a pool never grows, so
   * unless a bound is set, it does not here either.
   */
  static PoolLimits ofTaskExecutor(
      PoolProperties pool, int core, int max, int capacity, Duration keepAlive) {
    int threads =
        requireNonNullElse(
            pool.coreThreads(), Math.min(core, requireNonNullElse(pool.maxThreads(), core)));
    boolean unbounded = capacity == Integer.MAX_VALUE;
    int most =
        max != Integer.MAX_VALUE ? max : Math.max(threads, unbounded ? 1 : DEFAULT_MOST_THREADS);
    return of(pool, threads, most, unbounded ? DEFAULT_QUEUE : Math.max(0, capacity), keepAlive);
  }

  /** For a named scheduler. */
  static PoolLimits of(SchedulerProperties scheduler) {
    if (scheduler.threads() == null || scheduler.queueCapacity() == null) {
      throw new IllegalArgumentException("a scheduler needs threads and queue-capacity");
    }
    return ofTaskScheduler(scheduler, scheduler.threads());
  }

  /** For Boot's scheduler, given its own size. */
  static PoolLimits ofTaskScheduler(SchedulerProperties scheduler, int size) {
    int threads = requireNonNullElse(scheduler.threads(), size);
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, but is " + threads);
    }
    return PoolLimits.of(
        threads,
        threads,
        requireNonNullElse(scheduler.queueCapacity(), DEFAULT_TIMERS),
        requireNonNullElse(scheduler.keepAlive(), DEFAULT_KEEP_ALIVE));
  }

  private static PoolLimits of(
      PoolProperties pool, int core, int max, int capacity, Duration keepAlive) {
    return PoolLimits.of(
            core,
            requireNonNullElse(pool.maxThreads(), max),
            requireNonNullElse(pool.queueCapacity(), capacity),
            requireNonNullElse(pool.keepAlive(), keepAlive))
        .withRejectIfWaitExceeds(pool.rejectIfWaitExceeds())
        .withExpireAfter(pool.expireAfter())
        .withInterruptAfter(pool.interruptAfter());
  }
}
