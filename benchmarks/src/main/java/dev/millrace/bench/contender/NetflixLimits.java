package dev.millrace.bench.contender;

import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.Limiter;
import com.netflix.concurrency.limits.executors.BlockingAdaptiveExecutor;
import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limiter.BlockingLimiter;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/**
 * Netflix's concurrency-limits, through its own executor. On the service cases {@code
 * Gradient2Limit} did better than the default {@code VegasLimit}, and than either behind a {@code
 * WindowedLimit}. {@code AIMDLimit} was no better.
 */
final class NetflixLimits extends GuardedExecutor {
  private static final int DEFAULT_INITIAL_LIMIT = 20;

  private final PoolSpec spec;
  private final Executor limited;

  private NetflixLimits(PoolSpec spec, Limiter<Void> limiter, ExecutorService pool) {
    super(pool);
    this.spec = spec;
    limited = BlockingAdaptiveExecutor.newBuilder().limiter(limiter).executor(pool).build();
  }

  /** Sheds load in front of a fixed pool, as a server does. The latency includes the queue. */
  static ExecutorService shedding(DeadlineSpec spec) {
    int most = spec.workers() + spec.calmBacklog();
    Limit limit = gradient(spec.workers(), most, most);
    return new NetflixLimits(spec, limiter(limit), QueuePools.baseline(spec));
  }

  /** Holds the submitter back, as a batch job does. The limit is then the number of threads. */
  static ExecutorService blocking(PoolSpec spec) {
    // No task is queued behind the limit, so with less than this a core idles at each hand-over.
    int least = Math.min(Runtime.getRuntime().availableProcessors() + 1, spec.workers());
    int initial = Math.min(Math.max(least, DEFAULT_INITIAL_LIMIT), spec.workers());
    Limit limit = gradient(least, initial, spec.workers());
    return new NetflixLimits(
        spec,
        BlockingLimiter.wrap(limiter(limit)),
        Executors.newCachedThreadPool(spec.threadFactory()));
  }

  @Override
  public void execute(Runnable task) {
    try {
      limited.execute(task);
    } catch (RejectedExecutionException overTheLimit) {
      spec.reject(task);
    }
  }

  /** On both service cases this did better than Vegas, and than either behind a window. */
  private static Limit gradient(int least, int initial, int most) {
    return Gradient2Limit.newBuilder()
        .minLimit(least)
        .initialLimit(initial)
        .maxConcurrency(most)
        .build();
  }

  private static Limiter<Void> limiter(Limit limit) {
    return SimpleLimiter.newBuilder().limit(limit).build();
  }
}
