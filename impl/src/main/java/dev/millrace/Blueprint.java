package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.Backlog;
import dev.millrace.engine.CountedBacklog;
import dev.millrace.engine.Limits;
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
 * @param ranked whether tasks are queued by priority
 * @param entries the queue that the backlog is in
 */
record Blueprint(
    @Nullable String name,
    Limits limits,
    BlockingQueue<Runnable> entries,
    Backlog backlog,
    boolean ranked,
    @Nullable UnaryOperator<Runnable> decorator,
    ThreadFactory threadFactory,
    RejectedExecutionHandler handler,
    Monitoring monitoring) {
  static Blueprint dropIn(
      Limits limits,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory,
      RejectedExecutionHandler handler) {
    requireNonNull(queue, "workQueue");
    return new Blueprint(
        null,
        limits,
        queue,
        queue instanceof MillraceQueue<Runnable> own ? Backlog.of(own.inner()) : Backlog.of(queue),
        false,
        null,
        requireNonNull(threadFactory, "threadFactory"),
        requireNonNull(handler, "handler"),
        Monitoring.OFF);
  }

  /** Whether tasks are queued in envelopes, which users must not see. */
  boolean usesEnvelopes() {
    return ranked || monitoring.isTimed() || decorator != null || backlog instanceof CountedBacklog;
  }
}
