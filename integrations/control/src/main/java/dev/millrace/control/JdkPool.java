package dev.millrace.control;

import static dev.millrace.policy.Limit.CORE_THREADS;
import static dev.millrace.policy.Limit.KEEP_ALIVE;
import static dev.millrace.policy.Limit.MAX_THREADS;
import static dev.millrace.policy.Limit.QUEUE_CAPACITY;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceQueue;
import dev.millrace.control.internal.ExecutorLimits;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Any plain {@link ThreadPoolExecutor}, through its public methods. */
final class JdkPool implements ControlledPool {
  private final ThreadPoolExecutor pool;
  private final int firstCapacity;

  JdkPool(ThreadPoolExecutor pool) {
    this.pool = pool;
    this.firstCapacity = ExecutorLimits.fixedCapacityOf(pool.getQueue());
  }

  @Override
  public String kind() {
    return isScheduler() ? "JDK scheduler" : "JDK pool";
  }

  /** A scheduler never grows, so its maximum is shown as its core size. */
  @Override
  public PoolLimits limits() {
    int core = pool.getCorePoolSize();
    return PoolLimits.of(
        core,
        Math.max(core, isScheduler() ? 1 : pool.getMaximumPoolSize()),
        pool.getQueue() instanceof MillraceQueue<?> own ? own.capacity() : firstCapacity,
        Duration.ofNanos(pool.getKeepAliveTime(NANOSECONDS)));
  }

  @Override
  public Set<String> changeableKeys() {
    return pool.getQueue() instanceof MillraceQueue<?>
        ? Set.of(CORE_THREADS.key(), MAX_THREADS.key(), QUEUE_CAPACITY.key(), KEEP_ALIVE.key())
        : ControlledPool.super.changeableKeys();
  }

  @Override
  public void check(PoolLimits limits) {
    ExecutorLimits.checkKeepAlive(limits, pool.allowsCoreThreadTimeOut());
    if (limits.queueCapacity() == 0 && pool.getQueue() instanceof MillraceQueue<?>) {
      throw new IllegalArgumentException("queueCapacity must be at least 1");
    }
  }

  @Override
  public void resize(PoolLimits limits) {
    int max = pool.getMaximumPoolSize();
    PoolLimits threads =
        isScheduler()
            ? limits.withThreads(limits.coreThreads(), Math.max(max, limits.maxThreads()))
            : limits;
    pool.setKeepAliveTime(limits.keepAlive().toNanos(), NANOSECONDS);
    if (pool.getQueue() instanceof MillraceQueue<?> own) {
      own.setCapacity(limits.queueCapacity());
    }
    ExecutorLimits.setThreads(threads, max, pool::setCorePoolSize, pool::setMaximumPoolSize);
  }

  @Override
  public int threads() {
    return pool.getPoolSize();
  }

  @Override
  public int activeThreads() {
    return pool.getActiveCount();
  }

  @Override
  public int queueDepth() {
    return pool.getQueue().size();
  }

  @Override
  public OptionalLong completed() {
    return OptionalLong.of(pool.getCompletedTaskCount());
  }

  private boolean isScheduler() {
    return pool instanceof ScheduledThreadPoolExecutor;
  }
}
