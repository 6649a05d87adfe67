package dev.millrace.task;

import dev.millrace.policy.Prioritized;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a pool's futures and entries. An entry is a {@link QueuedTask} if the pool decorates,
 * labels, prioritizes or times its tasks, or counts its load. Otherwise it is the task itself.
 *
 * <p>To a pool from a builder, a Java agent is one more decorator, the outermost. A pool from a
 * constructor has the user's own queue and handler, so its entry is whatever the JDK's would be.
 */
public final class PoolTaskAdapter extends TaskAdapter {
  private final Shown shown;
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
      TaskOptions options,
      Shown shown,
      boolean prioritized,
      boolean timed,
      @Nullable ResultListener resultListener) {
    super(context, links, options);
    this.shown = shown;
    this.prioritized = prioritized;
    this.timed = timed;
    this.resultListener = resultListener;
    this.wrapsTasks = prioritized || timed || !options.isEmpty() || resultListener != null;
  }

  /** Whether entries may be {@link QueuedTask}s, which users must never see. */
  public boolean mayWrapTasks() {
    return wrapsTasks || (shown != Shown.AS_IN_JDK && Agents.areActive());
  }

  /**
   * Returns a future that calls {@code task}, and has the label and the priority of {@code
   * submitted}.
   */
  public <T extends @Nullable Object> RunnableFuture<T> newFuture(
      Callable<T> task, Object submitted) {
    SpinningFuture<T> future =
        wrapsTasks
            ? futureWithOptions(task, submitted)
            : new SpinningFuture<>(task, submitted, context);
    if (mayDropTasks()) {
      links.futureCreated(future);
    }
    return future;
  }

  private <T extends @Nullable Object> SpinningFuture<T> futureWithOptions(
      Callable<T> task, Object submitted) {
    Object label = options.labelOf(submitted);
    Callable<T> body = options.reporting(label, task);
    if (resultListener != null) {
      return new LoadCountedFuture<>(body, label, context, priorityOf(submitted), resultListener);
    }
    return prioritized
        ? new PrioritizedFuture<>(body, label, context, priorityOf(submitted))
        : new SpinningFuture<>(body, label, context);
  }

  /** Returns the entry for a task that was passed to {@code execute}, where no agent is active. */
  public Runnable entryFor(Runnable task) {
    linkToFuture(task);
    return wrapsTasks ? decorateAndWrap(task, /* underAgents= */ false) : task;
  }

  /** Gives {@code admission} the entry for such a task, once the agents have seen it. */
  public void admitUnderAgents(Runnable task, Consumer<Runnable> admission) {
    linkToFuture(task);
    if (wrapsTasks) {
      admission.accept(decorateAndWrap(task, /* underAgents= */ true));
    } else {
      Agents.execute(task, queued -> admission.accept(hidden(task, queued)));
    }
  }

  private void linkToFuture(Runnable task) {
    if (mayDropTasks() && links.mayHoldNewFuture(task)) {
      links.taskSubmitted(task);
    }
  }

  /** Returns the entry for a task of which the agents have made {@code queued}. */
  private Runnable hidden(Runnable task, Runnable queued) {
    return shown != Shown.AS_IN_JDK && queued != task
        ? wrap(task, new Carried(task, queued), null)
        : queued;
  }

  /**
   * Returns a new entry for a task that a rejection handler may be submitting again. Such a task
   * keeps its first decoration.
   *
   * @param rejected the entry that this thread's handler has been called for, if there is one
   */
  public Runnable entryAgainFor(Runnable task, @Nullable Runnable rejected) {
    if (!mayWrapTasks()) {
      return task;
    }
    if (rejected != null
        && (QueuedTask.submitted(rejected) == task || forHandler(rejected) == task)) {
      Object label = rejected instanceof QueuedTask.Labelled labelled ? labelled.label() : null;
      return wrap(QueuedTask.submitted(rejected), QueuedTask.decorated(rejected), label);
    }
    return decorateAndWrap(task, Agents.areActive());
  }

  /** Returns what a rejection handler is given in place of an entry. */
  public Runnable forHandler(Runnable entry) {
    return shown == Shown.DECORATED
        ? Carried.bodyOf(QueuedTask.decorated(entry))
        : QueuedTask.submitted(entry);
  }

  /** Returns what a user who takes an entry out of the queue is given. */
  public Runnable forTaker(Runnable entry) {
    Runnable task = QueuedTask.submitted(entry);
    Runnable decorated = QueuedTask.decorated(entry);
    if (shown != Shown.DECORATED || decorated == task) {
      return task;
    }
    return AgentWrappers.unwrap(task) instanceof Future<?> future
        ? new DecoratedFuture(future, decorated, links)
        : decorated;
  }

  /**
   * Returns what another executor should be given in place of an entry. An agent that patches that
   * executor wraps it anew.
   */
  public Runnable forHandOver(Runnable entry) {
    Runnable task = QueuedTask.submitted(entry);
    Runnable decorated = Carried.bodyOf(QueuedTask.decorated(entry));
    Future<?> future = links.futureOf(task);
    Runnable bare = AgentWrappers.unwrap(decorated);
    boolean futureIsHidden =
        future == null ? AgentWrappers.unwrap(task) instanceof HandedOverTask : future != bare;
    return futureIsHidden
        ? new HandedOverTask(decorated, () -> links.cancel(task), links.canReleaseCaller(task))
        : decorated;
  }

  private QueuedTask decorateAndWrap(Runnable task, boolean underAgents) {
    Object label = options.labeller() == null && options.onFailure() == null ? null : labelOf(task);
    Runnable decorated = decorate(label == null ? task : options.reporting(label, task));
    return wrap(task, underAgents ? Agents.carrying(decorated) : decorated, label);
  }

  private QueuedTask wrap(Runnable task, Runnable decorated, @Nullable Object label) {
    int priority = prioritized ? priorityOfQueued(AgentWrappers.unwrap(task)) : 0;
    long now = timed ? System.nanoTime() : 0;
    QueuedTask queued =
        label == null
            ? new QueuedTask(task, decorated, priority, now)
            : new QueuedTask.Labelled(task, decorated, priority, now, label);
    if (resultListener != null && links.futureOf(task) instanceof LoadCountedFuture<?> future) {
      queued.recordRunner();
      future.queuedAs(queued, resultListener);
    }
    return queued;
  }

  private int priorityOfQueued(Runnable task) {
    Future<?> future = task instanceof Prioritized ? null : links.futureOf(task);
    return priorityOf(future != null ? future : task);
  }

  private int priorityOf(Object task) {
    return prioritized && AgentWrappers.unwrapAny(task) instanceof Prioritized withPriority
        ? withPriority.priority()
        : 0;
  }
}
