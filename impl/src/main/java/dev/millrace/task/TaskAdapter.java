package dev.millrace.task;

import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns what users submit into what the engine queues, which is called an <i>entry</i>. This class
 * holds what the pool's adapter and the scheduler's have in common.
 */
public abstract class TaskAdapter {
  protected final FutureContext context;
  protected final FutureLinks links;
  protected final TaskOptions options;
  private final @Nullable UnaryOperator<Runnable> decorator;
  private final TermsInTransit transit = new TermsInTransit();

  /**
   * Becomes true, permanently, once this pool can drop tasks. From then on each submit records its
   * future, so that a drop can cancel it. Other pools are spared that cost.
   */
  private volatile boolean mayDropTasks;

  protected TaskAdapter(FutureContext context, FutureLinks links, TaskOptions options) {
    this.context = context;
    this.links = links;
    this.options = options;
    this.decorator = options.decorator();
    Agents.initialize();
  }

  /**
   * Returns the entry for a task that a rejection handler may be submitting again. Such a task
   * keeps its decoration, its time of submission and its deadline.
   *
   * @param rejected the entry that this thread's handler has been called for, if there is one
   */
  public abstract Runnable entryAgainFor(Runnable task, @Nullable Runnable rejected);

  /** Returns what a user's rejection handler is given in place of an entry. */
  public abstract Runnable forHandler(Runnable entry);

  public final TermsInTransit transit() {
    return transit;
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

  /** Returns the label of a task. One of the pool's futures got its label when it was made. */
  protected final Object labelOf(Runnable task, @Nullable PoolFuture<?> future) {
    return future != null ? future.label() : options.labelOf(task);
  }

  /** Returns a future with the label and the priority of {@code submitted}. */
  protected final <T extends @Nullable Object> PoolFuture<T> newJobFuture(
      Callable<T> task, Object submitted, int priority) {
    Object label = options.labelOf(submitted);
    return new JobFuture<>(options.reporting(label, task), submitted, context, label, priority);
  }

  protected final Runnable decorate(Runnable task) {

    return decorator == null ? task : TaskOptions.decorate(decorator, task);
  }
}
