package dev.millrace.task;

import java.util.function.UnaryOperator;

/**
 * Turns what users submit into what the engine queues, which is called an <i>entry</i>. This class
 * holds what the pool's adapter and the scheduler's have in common.
 */
public abstract class TaskAdapter {
  protected final FutureContext context;
  protected final FutureLinks links;
  protected final TaskOptions options;

  /**
   * Becomes true, permanently, once this pool can drop tasks. From then on each submit records its
   * future, so that a drop can cancel it. Other pools are spared that cost.
   */
  private volatile boolean mayDropTasks;

  protected TaskAdapter(FutureContext context, FutureLinks links, TaskOptions options) {
    this.context = context;
    this.links = links;
    this.options = options;
    Agents.initialize();
  }

  /** Prepares for a pool that may drop tasks from now on. */
  public final void expectDrops() {
    mayDropTasks = true;
  }

  protected final boolean mayDropTasks() {
    return mayDropTasks;
  }

  protected final boolean hasDecorator() {
    return options.decorator() != null;
  }

  /** Returns the label of a task. One of the pool's futures got its label when it was made. */
  protected final Object labelOf(Runnable task) {
    return links.futureOf(task) instanceof SpinningFuture<?> own
        ? own.label()
        : options.labelOf(task);
  }

  protected final Runnable decorate(Runnable task) {
    UnaryOperator<Runnable> decorator = options.decorator();
    return decorator == null ? task : decorator.apply(task);
  }
}
