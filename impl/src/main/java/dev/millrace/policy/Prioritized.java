package dev.millrace.policy;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A {@code Runnable} or {@code Callable} with a priority, for a pool with {@link
 * Queueing#PRIORITY}. Any other task has the priority 0.
 */
public interface Prioritized {
  /**
   * {@return the priority, of which higher runs sooner} It is read as the task is submitted, and
   * should not change.
   */
  int priority();

  /**
   * {@return the task with a priority}
   *
   * @param priority higher runs sooner
   * @param task what to run
   */
  static Runnable runnable(int priority, Runnable task) {
    requireNonNull(task, "task");
    record Ranked(int priority, Runnable task) implements Runnable, Prioritized {
      @Override
      public void run() {
        task.run();
      }
    }
    return new Ranked(priority, task);
  }

  /**
   * {@return the task with a priority}
   *
   * @param priority higher runs sooner
   * @param task what to call
   * @param <V> its result
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  static <V extends @Nullable Object> Callable<V> callable(int priority, Callable<V> task) {
    requireNonNull(task, "task");
    record Ranked<R extends @Nullable Object>(int priority, Callable<R> task)
        implements Callable<R>, Prioritized {
      @Override
      public R call() throws Exception {
        return task.call();
      }
    }
    return new Ranked<>(priority, task);
  }
}
