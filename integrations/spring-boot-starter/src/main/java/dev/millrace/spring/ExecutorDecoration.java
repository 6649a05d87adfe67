package dev.millrace.spring;

import dev.millrace.Rejections;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.RejectedExecutionHandler;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;

/**
 * The decorator of Boot's executor. Spring gives a rejection handler the decorated task, and
 * Millrace the submitted one. So without this, a task that the handler runs would miss its
 * decorator.
 */
final class ExecutorDecoration implements TaskDecorator {
  /** What the decorator last made on this thread. A rejection follows it directly. */
  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another context's executor.
  private final ThreadLocal<@Nullable WeakReference<Runnable>> latest = new ThreadLocal<>();

  /** The tasks inside those that a handler was given, which it may have queued after all. */
  private final Map<Runnable, Runnable> rejected = Collections.synchronizedMap(new WeakHashMap<>());

  /** Never null again once it has been set, so that {@code latest} cannot go stale. */
  private volatile @Nullable TaskDecorator decorator;

  /** As in Spring, this also works while the executor runs. */
  void set(@Nullable TaskDecorator wanted) {
    decorator = wanted != null ? wanted : task -> task;
  }

  @Override
  public Runnable decorate(Runnable task) {
    TaskDecorator present = decorator;
    if (present == null || task == latest()) { // The latter when a handler queues it.
      return task;
    }
    Runnable decorated = present.decorate(task);
    latest.set(decorated == task ? null : new WeakReference<>(decorated));
    return decorated;
  }

  /** Millrace's own handlers already run the decorated task. */
  RejectedExecutionHandler adapt(RejectedExecutionHandler handler) {
    return handler.getClass().getNestHost() == Rejections.class
        ? handler
        : new AdaptedHandler(
            handler, (task, pool) -> handler.rejectedExecution(asDecorated(task), pool));
  }

  /** Returns the submitted task, given one from the queue. */
  Runnable submitted(Runnable queued) {
    return rejected.getOrDefault(queued, queued);
  }

  private Runnable asDecorated(Runnable task) {
    Runnable decorated = latest();
    if (decorated == null || decorated == task) {
      return task;
    }
    rejected.put(decorated, task);
    return decorated;
  }

  private @Nullable Runnable latest() {
    WeakReference<Runnable> reference = latest.get();
    return reference == null ? null : reference.get();
  }
}
