package dev.millrace.task;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Finds the future of a submitted task. Usually the task is its own future. But {@code invokeAny}
 * and {@link ExecutorCompletionService} ask the pool for a future, hide it in a wrapper, and at
 * once execute the wrapper on the same thread. That is the only chance to link the wrapper to the
 * future.
 */
public final class FutureLinks implements TaskCanceller {
  /**
   * The reference is weak because a future may never be executed, as when {@code invokeAll} runs
   * out of time. The thread would otherwise keep that future, and its class loader, for ever.
   */
  private static final ThreadLocal<@Nullable WeakReference<Future<?>>> LAST_CREATED =
      new ThreadLocal<>();

  /** A wrapper keeps its future alive, so nothing here needs to. */
  private final Map<Runnable, WeakReference<Future<?>>> hidden =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Records a future that this thread is about to execute. */
  public void futureCreated(Future<?> future) {
    LAST_CREATED.set(new WeakReference<>(future));
  }

  /** If the task is a wrapper, links it to the future that this thread last created. */
  public void taskSubmitted(Runnable task) {
    WeakReference<Future<?>> future = LAST_CREATED.get();
    if (future != null) {
      LAST_CREATED.set(null);
      if (isWrapper(task)) {
        hidden.put(task, future);
      }
    }
  }

  /** Returns the future that a submitter may be waiting on, if there is one. */
  public @Nullable Future<?> futureOf(Runnable task) {
    WeakReference<Future<?>> link = isWrapper(task) ? hidden.get(task) : null;
    return link != null ? link.get() : task instanceof Future<?> future ? future : null;
  }

  @Override
  public boolean isCancelled(Runnable task) {
    Future<?> future = futureOf(task);
    return future != null && future.isCancelled();
  }

  @Override
  public void cancel(Runnable task) {
    Future<?> future = futureOf(task);
    if (future == null || future == task) {
      cancelVisible(task);
      return;
    }
    // The hidden future goes first, since cancelling the wrapper announces that it is done.
    cancelUnqueued(future);
    ((Future<?>) task).cancel(false);
  }

  /**
   * Cancels a task's future as far as that is possible without links. A wrapper is not cancelled,
   * because it would announce a future that is not done, and even a timed {@code invokeAny} would
   * then wait for ever.
   */
  public static void cancelVisible(Runnable task) {
    if (task instanceof Future<?> future && !isWrapper(task)) {
      cancelUnqueued(future);
    } else if (task instanceof HandedOverTask handedOver) {
      handedOver.cancel().run();
    }
  }

  private static void cancelUnqueued(Future<?> future) {
    if (future instanceof SpinningFuture<?> own) {
      own.cancelUnqueued();
    } else {
      future.cancel(false);
    }
  }

  private static boolean isWrapper(Runnable task) {
    return task instanceof FutureTask<?>
        && !(task instanceof SpinningFuture<?>)
        && task.getClass().getNestHost() == ExecutorCompletionService.class;
  }
}
