package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.QueueConfig;
import dev.millrace.engine.ThreadLimits;
import dev.millrace.engine.WorkQueue;
import dev.millrace.observe.Monitoring;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a pool is made from, by a constructor or by a builder.
 *
 * @param name null unless it comes from a builder
 * @param prioritized whether tasks are queued by priority
 * @param entries the queue that the backlog is in
 */
record PoolConfig(
    @Nullable String name,
    ThreadLimits limits,
    BlockingQueue<Runnable> entries,
    QueueConfig queue,
    boolean prioritized,
    @Nullable UnaryOperator<Runnable> decorator,
    ThreadFactory threadFactory,
    RejectedExecutionHandler handler,
    Monitoring monitoring) {
  static PoolConfig dropIn(
      ThreadLimits limits,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory,
      RejectedExecutionHandler handler) {
    requireNonNull(queue, "workQueue");
    return new PoolConfig(
        null,
        limits,
        queue,
        QueueConfig.queueFirst(
            queue instanceof MillraceQueue<Runnable> own
                ? WorkQueue.of(own.inner())
                : WorkQueue.of(queue)),
        false,
        null,
        requireNonNull(threadFactory, "threadFactory"),
        requireNonNull(handler, "handler"),
        Monitoring.OFF);
  }

  /** Whether tasks are queued in envelopes, which users must not see. */
  boolean wrapsTasks() {
    return prioritized
        || monitoring.isTimed()
        || decorator != null
        || queue.resultListener() != null;
  }
}
