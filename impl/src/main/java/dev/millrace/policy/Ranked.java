package dev.millrace.policy;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Gives a task a priority. It keeps the task's label, and is {@link Droppable} if the task is. Two
 * of them with one task and priority are equal, so either can remove the other from a queue.
 */
abstract class Ranked<T> extends Labelled implements Prioritized {
  private final int priority;
  final T task;

  private Ranked(int priority, T task) {
    super(task instanceof Labelled labelled ? labelled.label() : nameOf(task.getClass()));
    this.priority = priority;
    this.task = task;
  }

  /** A lambda's own name has an address, which differs from run to run. */
  private static String nameOf(Class<?> type) {
    return type.isHidden() ? type.getNestHost().getName() : type.getName();
  }

  static Runnable of(int priority, Runnable task) {
    return task instanceof Droppable ? new DroppableRun(priority, task) : new Run(priority, task);
  }

  static <V extends @Nullable Object> Callable<V> of(int priority, Callable<V> task) {
    return task instanceof Droppable
        ? new DroppableCall<>(priority, task)
        : new Call<>(priority, task);
  }

  @Override
  public final int priority() {
    return priority;
  }

  /** The pool cannot see that the task inside is a future that has been cancelled. */
  final void tell(DropReason reason) {
    if (!(task instanceof Future<?> future && future.isCancelled())) {
      ((Droppable) task).dropped(reason);
    }
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Ranked<?> ranked
        && ranked.priority == priority
        && ranked.task.equals(task);
  }

  @Override
  public final int hashCode() {
    return 31 * task.hashCode() + priority;
  }

  @Override
  public final String toString() {
    return task + " with priority " + priority;
  }

  private static class Run extends Ranked<Runnable> implements Runnable {
    Run(int priority, Runnable task) {
      super(priority, task);
    }

    @Override
    public final void run() {
      task.run();
    }
  }

  private static final class DroppableRun extends Run implements Droppable {
    DroppableRun(int priority, Runnable task) {
      super(priority, task);
    }

    @Override
    public void dropped(DropReason reason) {
      tell(reason);
    }
  }

  private static class Call<V extends @Nullable Object> extends Ranked<Callable<V>>
      implements Callable<V> {
    Call(int priority, Callable<V> task) {
      super(priority, task);
    }

    @Override
    public final V call() throws Exception {
      return task.call();
    }
  }

  private static final class DroppableCall<V extends @Nullable Object> extends Call<V>
      implements Droppable {
    DroppableCall(int priority, Callable<V> task) {
      super(priority, task);
    }

    @Override
    public void dropped(DropReason reason) {
      tell(reason);
    }
  }
}
