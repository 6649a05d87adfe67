package dev.millrace.policy;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Gives a task a priority. It keeps the task's label, and is {@link Droppable} if the task is. */
abstract class Ranked extends Labelled implements Prioritized {
  private final int priority;

  private Ranked(int priority, Object task) {
    super(task instanceof Labelled labelled ? labelled.label() : nameOf(task.getClass()));
    this.priority = priority;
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

  @Override
  public final String toString() {
    return label() + " with priority " + priority;
  }

  private static class Run extends Ranked implements Runnable {
    final Runnable task;

    Run(int priority, Runnable task) {
      super(priority, task);
      this.task = task;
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
      ((Droppable) task).dropped(reason);
    }
  }

  private static class Call<V extends @Nullable Object> extends Ranked implements Callable<V> {
    final Callable<V> task;

    Call(int priority, Callable<V> task) {
      super(priority, task);
      this.task = task;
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
      ((Droppable) task).dropped(reason);
    }
  }
}
