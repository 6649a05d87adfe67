package dev.millrace.task;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns what users submit into what the engine queues, which is called an <i>entry</i>. This class
 * holds what the pool's adapter and the scheduler's have in common.
 */
public abstract class TaskAdapter {
  protected final FutureContext context;
  protected final FutureLinks links;
  private final @Nullable UnaryOperator<Runnable> decorator;

  /**
   * Becomes true, permanently, once this pool can drop tasks. From then on each submit records its
   * future, so that a drop can cancel it. Other pools are spared that cost.
   */
  private volatile boolean mayDropTasks;

  protected TaskAdapter(
      FutureContext context, FutureLinks links, @Nullable UnaryOperator<Runnable> decorator) {
    this.context = context;
    this.links = links;
    this.decorator = decorator;
  }

  /** Prepares for a pool that may drop tasks from now on. */
  public final void expectDrops() {
    mayDropTasks = true;
  }

  protected final boolean mayDropTasks() {
    return mayDropTasks;
  }

  protected final boolean hasDecorator() {
    return decorator != null;
  }

  protected final Runnable decorate(Runnable task) {
    return decorator == null ? task : decorator.apply(task);
  }
}
