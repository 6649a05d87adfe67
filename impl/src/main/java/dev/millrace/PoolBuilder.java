package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.PoolConfig;
import dev.millrace.engine.QueueConfig;
import dev.millrace.engine.WorkQueue;
import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.Queueing;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.QueuedTask;
import java.time.Duration;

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
  /** An idle worker checks every stripe, so their number is limited. Further workers share them. */
  private static final int MOST_STRIPES = 64;

  /** Holds the bounds, and checks each as it is set. */
  private PoolLimits bounds = PoolLimits.of(0, 1, 0, Duration.ZERO);

  private boolean hasThreads;
  private boolean hasCapacity;
  private Growth growth = Growth.QUEUE_FIRST;

  private Queueing queueing = Queueing.FIFO;
  private boolean serial;

  /** Stress tests shorten this, so that a few tasks span several segments. */
  int segmentLength = WaitingQueue.MAX_SEGMENT_LENGTH;

  PoolBuilder(String name) {
    super(name);
  }

  /**
   * Sets a fixed number of threads. It is the same as {@code threads(count, count)}.
   *
   * @param count at least 1
   * @return this builder
   * @throws IllegalArgumentException if it is below 1
   * @since 0.2
   */
  public PoolBuilder threads(int count) {
    return threads(atLeastOne("threads", count), count);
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
   * Sets the order in which waiting tasks start. The default is {@link Queueing#FIFO}.
   *
   * @param order the order
   * @return this builder
   */
  public PoolBuilder queueing(Queueing order) {
    queueing = requireNonNull(order, "queueing");
    return this;
  }

  /**
   * Builds a running pool.
   *
   * @return the pool
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   */
  public MillraceExecutor build() {
    return prestarted(new MillraceExecutor(this));
  }

  /** Makes every task go through the queue, so that none overtakes another. */
  PoolBuilder serial() {
    serial = true;
    return this;
  }

  PoolConfig config() {
    requireBounds(hasThreads ? "" : "threads(core, max)", hasCapacity ? "" : "queueCapacity(n)");
    return config(bounds.coreThreads(), bounds.maxThreads());
  }

  boolean isPrioritized() {
    return queueing == Queueing.PRIORITY;
  }

  WaitingQueue<Runnable> newQueue() {
    int capacity = Math.max(1, bounds.queueCapacity());
    return switch (queueing) {
      case FIFO -> new WaitingQueue<>(capacity, segmentLength, parking);
      case PRIORITY -> WaitingQueue.byPriority(capacity, QueuedTask::priority, parking);
      case WORK_STEALING ->
          WaitingQueue.striped(
              Math.min(bounds.maxThreads(), MOST_STRIPES), capacity, segmentLength, parking);
    };
  }

  QueueConfig queueConfigFor(WaitingQueue<Runnable> queue) {
    if (bounds.queueCapacity() == 0 || growth == Growth.THREADS_FIRST) {
      return QueueConfig.byLoad(queue, bounds.queueCapacity(), growth);
    }
    WorkQueue workQueue = WorkQueue.of(queue);
    return serial ? QueueConfig.queueOnly(workQueue) : QueueConfig.queueFirst(workQueue);
  }
}
