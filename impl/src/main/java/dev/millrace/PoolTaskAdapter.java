package dev.millrace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.policy.Prioritized;
import dev.millrace.task.FutureContext;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.HandedOverTask;
import dev.millrace.task.PrioritizedFuture;
import dev.millrace.task.QueuedTask;
import dev.millrace.task.ResultListener;
import dev.millrace.task.SpinningFuture;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns what users submit into what the engine queues, an <i>entry</i>, and keeps track of the
 * futures behind it. In a pool that uses no opt-in feature, the entry is the task.
 */
final class PoolTaskAdapter {
  private final @Nullable ResultListener resultListener;
  private final boolean wrapsTasks;
  private final boolean prioritized;
  private final UnaryOperator<Runnable> decorator;
  private final boolean timed;
  private final FutureContext context;
  private final FutureLinks links = new FutureLinks();

  /** The entry whose task a handler has been given, on this thread. */
  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another pool, which has its own.
  private final ThreadLocal<@Nullable Runnable> rejected = new ThreadLocal<>();

  /** Set for good, once this pool might drop a task. Links cost each submit a little. */
  private volatile boolean linking;

  PoolTaskAdapter(PoolConfig config, FutureContext context) {
    timed = config.monitoring().isTimed();
    this.context = context;
    resultListener = config.queue().resultListener();
    wrapsTasks = config.wrapsTasks();
    prioritized = config.prioritized();
    decorator = requireNonNullElse(config.decorator(), UnaryOperator.identity());
    linking = config.name() != null;
  }

  void handlerIs(RejectedExecutionHandler handler) {
    if (handler instanceof Rejections.Policy) {
      linking = true;
    }
  }

  /** Returns a future for a task, which stands for the submitted object. */
  <T extends @Nullable Object> RunnableFuture<T> newFuture(Callable<T> task, Object submitted) {
    SpinningFuture<T> future;
    if (resultListener != null) {
      future = new LoadCountedFuture<>(task, context, priorityOf(submitted), resultListener);
    } else if (prioritized) {
      future = new PrioritizedFuture<>(task, context, priorityOf(submitted));
    } else {
      future = new SpinningFuture<>(task, context);
    }
    if (linking) {
      links.futureCreated(future);
    }
    return future;
  }

  /** Returns the entry for a task that is being executed. */
  Runnable entryFor(Runnable task) {
    if (!linking) {
      return task;
    }
    links.taskSubmitted(task);
    return wrapsTasks ? wrap(task, decorator.apply(task)) : task;
  }

  /** Returns a new entry for a task that a handler may be holding, without decorating it twice. */
  Runnable entryAgainFor(Runnable task) {
    if (!wrapsTasks) {
      return task;
    }
    Runnable entry = rejected.get();
    boolean held = entry != null && QueuedTask.submitted(entry) == task;
    return wrap(task, held ? QueuedTask.decorated(requireNonNull(entry)) : decorator.apply(task));
  }

  /** Gives the submitted object to a handler. Its entry can be found meanwhile. */
  void reject(Runnable entry, RejectedExecutionHandler handler, ThreadPoolExecutor pool) {
    if (!wrapsTasks) {
      handler.rejectedExecution(entry, pool);
      return;
    }
    Runnable outer = rejected.get();
    rejected.set(entry);
    try {
      handler.rejectedExecution(QueuedTask.submitted(entry), pool);
    } finally {
      rejected.set(outer);
    }
  }

  /** Returns what another executor should be given for an entry. */
  Runnable forHandOver(Runnable entry) {
    Runnable task = QueuedTask.submitted(entry);
    Runnable decorated = QueuedTask.decorated(entry);
    Future<?> future = links.futureOf(task);
    boolean outOfSight = future == null ? task instanceof HandedOverTask : future != decorated;
    return outOfSight ? new HandedOverTask(decorated, () -> cancel(task)) : decorated;
  }

  /** Whether the future of a submitted task has been cancelled. */
  boolean isCancelled(Runnable task) {
    return links.isCancelled(task);
  }

  /** Cancels the futures of a submitted task that will never run. */
  void cancel(Runnable task) {
    links.cancel(task);
  }

  private QueuedTask wrap(Runnable task, Runnable decorated) {
    int priority =
        prioritized ? priorityOf(task instanceof Prioritized ? task : links.futureOf(task)) : 0;
    QueuedTask queued = new QueuedTask(task, decorated, priority, timed ? System.nanoTime() : 0);
    if (resultListener != null && links.futureOf(task) instanceof LoadCountedFuture<?> future) {
      future.queuedAs(queued, resultListener);
    }
    return queued;
  }

  private int priorityOf(@Nullable Object task) {
    return prioritized && task instanceof Prioritized prioritized ? prioritized.priority() : 0;
  }
}
