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
   * {@return the task with a priority} It keeps its label, and stays {@link Droppable} if it is.
   *
   * @param priority higher runs sooner
   * @param task what to run
   */
  static Runnable runnable(int priority, Runnable task) {
    return Ranked.of(priority, requireNonNull(task, "task"));
  }

  /**
   * {@return the task with a priority} It keeps its label, and stays {@link Droppable} if it is.
   *
   * @param priority higher runs sooner
   * @param task what to call
   * @param <V> its result
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  static <V extends @Nullable Object> Callable<V> callable(int priority, Callable<V> task) {
    return Ranked.of(priority, requireNonNull(task, "task"));
  }
}
