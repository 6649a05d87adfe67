package dev.millrace.task;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.policy.Prioritized;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The future of a pool with options. It has its task's label and priority, which the job takes
 * over, and it notes whether a caller has looked at it.
 */
sealed class JobFuture<V extends @Nullable Object> extends PoolFuture<V> implements Prioritized
    permits CompletableTask {
  private final int priority;

  /** Null once it is done, so that it keeps no class alive. A stale read only shows a label. */
  private @Nullable Object label;

  /** Any caller may set this, permanently. A task that misses the write runs late. */
  private volatile boolean watched;

  /** Its worker sets this just before it shows the result, for an {@link EndWatch}. */
  private volatile boolean announced;

  JobFuture(
      Callable<V> callable, Object submitted, FutureContext context, Object label, int priority) {
    super(callable, submitted, context);
    this.label = label;
    this.priority = priority;
  }

  @Override
  public final int priority() {
    return priority;
  }

  @Override
  public final Object label() {
    return requireNonNullElse(label, FutureTask.class);
  }

  /** Whether a caller has waited for it or asked about it. Reactor, for one, never does. */
  final boolean isWatched() {
    return watched;
  }

  @Override
  public final boolean isDone() {
    watch();
    return hasEnded();
  }

  @Override
  public final boolean isCancelled() {
    watch();
    return wasCancelled();
  }

  @Override
  public final V get() throws InterruptedException, ExecutionException {
    watch();
    return super.get();
  }

  @Override
  public final V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    watch();
    return super.get(timeout, unit);
  }

  @Override
  protected void set(V result) {
    announceResult();
    super.set(result);
  }

  @Override
  protected void setException(Throwable failure) {
    announceResult();
    super.setException(failure);
  }

  @Override
  protected void done() {
    label = null;
  }

  /** Lets a caller who has the result find the worker idle. */
  void announceResult() {
    context.results().accept(this);
    EndWatch ends = context.ends();
    if (ends != null) {
      announced = true;
      ends.taskEnded();
    }
  }

  @Override
  final boolean isAnnounced() {
    return announced;
  }

  final void watch() {
    if (!watched && isUnstarted()) {
      watched = true;
    }
  }
}
