package dev.millrace.spring;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;

/** Works out the limits that properties give, in the same way at the start and after a refresh. */
final class Limits {
  /** How far our options let Boot's executor grow, if Boot bounds its queue but not its threads. */
  private static final int DEFAULT_MOST_THREADS = 200;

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
   * For Boot's executor, given its own settings. Boot has no maximum by default, which only its
   * unbounded queue makes safe. So an option of ours that could make the pool grow brings one.
   *
   * @param customized whether a {@link PoolCustomizer} might set such an option
   */
  static PoolLimits ofTaskExecutor(
      PoolProperties pool,
      boolean customized,
      int core,
      int max,
      int capacity,
      long keepAliveSeconds) {
    int threads =
        requireNonNullElse(
            pool.coreThreads(), Math.min(core, requireNonNullElse(pool.maxThreads(), core)));
    boolean mayGrow =
        customized
            || pool.queueCapacity() != null
            || pool.growth() == Growth.THREADS_FIRST
            || pool.autoSize()
            || pool.hasThreadPerTask()
            || pool.weigher() != null
            || pool.shedLoad() != null
            || pool.rejectIfWaitExceeds() != null;
    int most =
        mayGrow && max == Integer.MAX_VALUE
            ? Math.max(threads, capacity == Integer.MAX_VALUE ? 1 : DEFAULT_MOST_THREADS)
            : max;
    return of(pool, threads, most, Math.max(0, capacity), Duration.ofSeconds(keepAliveSeconds));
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
        requireNonNullElse(scheduler.queueCapacity(), Integer.MAX_VALUE),
        requireNonNullElse(scheduler.keepAlive(), DEFAULT_KEEP_ALIVE));
  }

  private static PoolLimits of(
      PoolProperties pool, int core, int max, int capacity, Duration keepAlive) {
    return PoolLimits.of(
            core,
            requireNonNullElse(pool.maxThreads(), max),
            requireNonNullElse(pool.queueCapacity(), capacity),
            requireNonNullElse(pool.keepAlive(), keepAlive))
        .withShedLoad(pool.shedLoad())
        .withRejectIfWaitExceeds(pool.rejectIfWaitExceeds())
        .withExpireAfter(pool.expireAfter())
        .withInterruptAfter(pool.interruptAfter())
        .withQueueWeight(requireNonNullElse(pool.queueWeight(), Long.MAX_VALUE));
  }
}
