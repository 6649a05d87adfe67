package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.Backlog;
import dev.millrace.engine.CountedBacklog;
import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import dev.millrace.queue.WaitingQueue;
import java.time.Duration;
import java.util.function.IntFunction;

/**
 * Builds a {@link MillraceExecutor}. It needs a bound on threads and a bound on the queue, since no
 * default is safe for either.
 *
 * <pre>{@code
 * MillraceExecutor pool = MillraceExecutor.builder("orders")
 *     .threads(8, 32)
 *     .queueCapacity(1_000)
 *     .growth(Growth.THREADS_FIRST)
 *     .rejection(Rejections.waitUpTo(Duration.ofMillis(100)))
 *     .build();
 * }</pre>
 */
public final class PoolBuilder extends BaseBuilder<PoolBuilder> {
  /** Holds the bounds, and checks each as it is set. */
  private PoolLimits bounds = PoolLimits.of(0, 1, 0, Duration.ZERO);

  private boolean hasThreads;
  private boolean hasCapacity;
  private Growth growth = Growth.QUEUE_FIRST;

  /** Makes a queue of a given capacity. Stress tests replace it. */
  IntFunction<WaitingQueue<Runnable>> queues = WaitingQueue::new;

  PoolBuilder(String name) {
    super(name);
  }

  /**
   * Bounds the threads.
   *
   * @param core the threads to keep when idle
   * @param max the most threads
   * @return this builder
   * @throws IllegalArgumentException unless {@code 0 <= core <= max} and {@code 1 <= max}
   */
  public PoolBuilder threads(int core, int max) {
    bounds = bounds.withThreads(core, max);
    hasThreads = true;
    return this;
  }

  /**
   * Bounds the queue. With 0 the pool hands off directly: it accepts a task only if a thread is
   * idle or can be started. A thread counts as idle by the time that the {@code get} of its last
   * task's future returns.
   *
   * @param capacity the most tasks that may wait
   * @return this builder
   * @throws IllegalArgumentException if it is negative
   */
  public PoolBuilder queueCapacity(int capacity) {
    bounds = bounds.withQueueCapacity(capacity);
    hasCapacity = true;
    return this;
  }

  /**
   * Sets both bounds and the keep-alive time.
   *
   * @param limits the limits
   * @return this builder
   */
  public PoolBuilder limits(PoolLimits limits) {
    return threads(limits.coreThreads(), limits.maxThreads())
        .queueCapacity(limits.queueCapacity())
        .keepAlive(limits.keepAlive());
  }

  /**
   * Sets whether the pool grows before it queues. The default is the JDK's {@link
   * Growth#QUEUE_FIRST}.
   *
   * @param order the order
   * @return this builder
   */
  public PoolBuilder growth(Growth order) {
    growth = requireNonNull(order, "growth");
    return this;
  }

  /**
   * Builds a running pool.
   *
   * @return the pool
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   */
  public MillraceExecutor build() {
    MillraceExecutor pool = new MillraceExecutor(this);
    if (prestart) {
      Shutdowns.prestartOrStop(pool);
    }
    return pool;
  }

  Blueprint blueprint() {
    if (!hasThreads || !hasCapacity) {
      String threads = hasThreads ? "" : "threads(core, max)";
      String capacity = hasCapacity ? "" : "queueCapacity(n)";
      throw unfit("needs " + threads + (hasThreads || hasCapacity ? "" : " and ") + capacity);
    }
    int capacity = bounds.queueCapacity();
    WaitingQueue<Runnable> queue = queues.apply(Math.max(1, capacity));
    boolean counted = capacity == 0 || growth == Growth.THREADS_FIRST;
    return new Blueprint(
        name,
        threadLimits(bounds.coreThreads(), bounds.maxThreads()),
        new MillraceQueue<>(queue),
        counted ? new CountedBacklog(queue, capacity, growth) : Backlog.of(queue),
        decorator,
        newThreadFactory(),
        rejection);
  }
}
