package dev.millrace.control.jetty;

import static java.util.Objects.requireNonNull;

import dev.millrace.control.ControlledPool;
import dev.millrace.control.internal.ExecutorLimits;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ThreadPoolBudget;

/**
 * Jetty's pool. Its {@code minThreads} is {@code coreThreads} here, and its idle time-out is {@code
 * keepAlive}, where 0 means for ever. Jetty does not show its queue's bound, so the queue counts as
 * unbounded.
 *
 * <p>Jetty does not end a thread under load. So after a lower maximum, each surplus thread gets a
 * job that only waits until Jetty ends a thread. That takes a minute or more, and a moment with an
 * empty queue. Those jobs queue behind the others, and Jetty's own figures count them as busy. In a
 * queue with a bound they would take the room of requests, so there the limit shows as not yet
 * reached until Jetty has ended the threads.
 */
public final class JettyPool implements ControlledPool {
  private final QueuedThreadPool pool;

  /**
   * Wraps a pool.
   *
   * @param pool as from {@code server.getThreadPool()}
   */
  public JettyPool(QueuedThreadPool pool) {
    this.pool = requireNonNull(pool, "pool");
  }

  @Override
  public PoolLimits limits() {
    int min = pool.getMinThreads();
    return PoolLimits.of(
        min,
        Math.max(min, pool.getMaxThreads()),
        Integer.MAX_VALUE,
        Duration.ofMillis(Math.max(0, pool.getIdleTimeout())));
  }

  /** Jetty refuses a new idle time-out while its reserved threads run. */
  @Override
  public Set<String> changeableKeys() {
    return Set.of(Limit.CORE_THREADS.key(), Limit.MAX_THREADS.key());
  }

  @Override
  public void check(PoolLimits limits) {
    ThreadPoolBudget budget = pool.getThreadPoolBudget();
    int kept = budget == null ? 0 : budget.getLeasedThreads(); // With the reserved ones.
    if (limits.maxThreads() <= kept) {
      throw new IllegalArgumentException(
          "maxThreads must be above the " + kept + " that Jetty keeps for itself");
    }
  }

  @Override
  public Optional<String> noteOn(PoolLimits before, PoolLimits after) {
    return runsRequests()
        ? Optional.empty()
        : Optional.of("Its requests run on virtual threads, which these limits do not bound.");
  }

  @Override
  public void resize(PoolLimits limits) {
    ExecutorLimits.setThreads(
        limits, pool.getMaxThreads(), pool::setMinThreads, pool::setMaxThreads);
    if (runsRequests()) {
      SurplusThreads.hold(pool);
    }
  }

  @Override
  public Object underlying() {
    return pool;
  }

  @Override
  public String kind() {
    return "Jetty pool";
  }

  @Override
  public int threads() {
    return pool.getThreads();
  }

  @Override
  public int activeThreads() {
    return Math.max(0, pool.getBusyThreads() - held());
  }

  /** Jetty's idle threads go on taking jobs, whatever its maximum. */
  @Override
  public int threadsInUse() {
    return pool.getThreads() - held();
  }

  @Override
  public int queueDepth() {
    return Math.max(
        0, pool.getQueueSize() - SurplusThreads.of(pool).map(SurplusThreads::queued).orElse(0));
  }

  private boolean runsRequests() {
    return pool.getVirtualThreadsExecutor() == null;
  }

  private int held() {
    return SurplusThreads.of(pool).map(SurplusThreads::held).orElse(0);
  }
}
