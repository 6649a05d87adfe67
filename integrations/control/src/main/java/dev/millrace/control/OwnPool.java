package dev.millrace.control;

import static java.util.stream.Collectors.toSet;

import dev.millrace.ManagedPool;
import dev.millrace.MillraceScheduler;
import dev.millrace.control.internal.ExecutorLimits;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;

/** One of Millrace's pools or schedulers. */
record OwnPool(ManagedPool pool, ThreadPoolExecutor executor) implements ControlledPool {
  @Override
  public String kind() {
    return pool instanceof MillraceScheduler ? "Millrace scheduler" : "Millrace pool";
  }

  @Override
  public PoolLimits limits() {
    return pool.limits();
  }

  @Override
  public Set<String> changeableKeys() {
    return pool.changeableLimits().stream().map(Limit::key).collect(toSet());
  }

  @Override
  public void check(PoolLimits limits) {
    ExecutorLimits.checkKeepAlive(limits, executor.allowsCoreThreadTimeOut());
    if (limits.queueCapacity() == 0 && limits().queueCapacity() > 0) {
      throw new IllegalArgumentException("queueCapacity must be at least 1");
    }
  }

  @Override
  public void resize(PoolLimits limits) {
    pool.resize(limits);
  }

  @Override
  public int threads() {
    return executor.getPoolSize();
  }

  @Override
  public int activeThreads() {
    return executor.getActiveCount();
  }

  @Override
  public int queueDepth() {
    return executor.getQueue().size();
  }

  @Override
  public OptionalLong completed() {
    return OptionalLong.of(executor.getCompletedTaskCount());
  }

  @Override
  public OptionalLong rejected() {
    return OptionalLong.of(pool.stats().rejected());
  }
}
