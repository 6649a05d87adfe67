package dev.millrace.task;

import dev.millrace.policy.Prioritized;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a pool's futures and entries. An entry is a {@link QueuedTask} if the pool decorates,
 * prioritizes or times its tasks, or counts its load. Otherwise it is the task itself.
 */
public final class PoolTaskAdapter extends TaskAdapter {
  private final boolean prioritized;
  private final boolean timed;
  private final @Nullable ResultListener resultListener;
  private final boolean wrapsTasks;

  /**
   * Makes an adapter.
   *
   * @param resultListener null unless the pool counts its load
   */
  public PoolTaskAdapter(
      FutureContext context,
      FutureLinks links,
      @Nullable UnaryOperator<Runnable> decorator,
      boolean prioritized,
      boolean timed,
      @Nullable ResultListener resultListener) {
    super(context, links, decorator);
    this.prioritized = prioritized;
    this.timed = timed;
    this.resultListener = resultListener;
    this.wrapsTasks = prioritized || timed || decorator != null || resultListener != null;
  }

  /** Whether entries are {@link QueuedTask}s, which users must never see. */
  public boolean wrapsTasks() {
    return wrapsTasks;
  }

  /** Returns a future that calls {@code task}, and has the priority of {@code submitted}. */
  public <T extends @Nullable Object> RunnableFuture<T> newFuture(
      Callable<T> task, Object submitted) {
    SpinningFuture<T> future;
    if (resultListener != null) {
      future = new LoadCountedFuture<>(task, context, priorityOf(submitted), resultListener);
    } else if (prioritized) {
      future = new PrioritizedFuture<>(task, context, priorityOf(submitted));
    } else {
      future = new SpinningFuture<>(task, context);
    }
    if (mayDropTasks()) {
      links.futureCreated(future);
    }
    return future;
  }

  /** Returns the entry for a task that was passed to {@code execute}. */
  public Runnable entryFor(Runnable task) {
    if (mayDropTasks() && links.mayHoldNewFuture(task)) {
      links.taskSubmitted(task);
    }
    return wrapsTasks ? wrap(task, decorate(task)) : task;
  }

  /**
   * Returns a new entry for a task that a rejection handler may be submitting again. Such a task
   * keeps its first decoration.
   *
   * @param rejected the entry that this thread's handler has been called for, if there is one
   */
  public Runnable entryAgainFor(Runnable task, @Nullable Runnable rejected) {
    if (!wrapsTasks) {
      return task;
    }
    if (rejected != null && QueuedTask.submitted(rejected) == task) {
      return wrap(task, QueuedTask.decorated(rejected));
    }
    return wrap(task, decorate(task));
  }

  /** Returns what another executor should be given in place of an entry. */
  public Runnable forHandOver(Runnable entry) {
    Runnable task = QueuedTask.submitted(entry);
    Runnable decorated = QueuedTask.decorated(entry);
    Future<?> future = links.futureOf(task);
    boolean futureIsHidden = future == null ? task instanceof HandedOverTask : future != decorated;
    return futureIsHidden ? new HandedOverTask(decorated, () -> links.cancel(task)) : decorated;
  }

  private QueuedTask wrap(Runnable task, Runnable decorated) {
    int priority =
        prioritized ? priorityOf(task instanceof Prioritized ? task : links.futureOf(task)) : 0;
    QueuedTask queued = new QueuedTask(task, decorated, priority, timed ? System.nanoTime() : 0);
    if (resultListener != null && links.futureOf(task) instanceof LoadCountedFuture<?> future) {
      queued.recordRunner();
      future.queuedAs(queued, resultListener);
    }
    return queued;
  }

  private int priorityOf(@Nullable Object task) {
    return prioritized && task instanceof Prioritized withPriority ? withPriority.priority() : 0;
  }
}
