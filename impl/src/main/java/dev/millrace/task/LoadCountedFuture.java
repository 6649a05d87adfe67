package dev.millrace.task;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A future of a pool that counts its load. Just before it shows its result, it tells the pool, so
 * that a caller who has the result finds the worker idle.
 */
final class LoadCountedFuture<V extends @Nullable Object> extends PrioritizedFuture<V> {
  private final ResultListener listener;

  /** Written by the submitter before the task is queued, and cleared once it is done. */
  private volatile @Nullable QueuedTask queued;

  LoadCountedFuture(
      Callable<V> callable,
      Object label,
      FutureContext context,
      int priority,
      ResultListener listener) {
    super(callable, label, context, priority);
    this.listener = listener;
  }

  /** Records its entry, unless it is being queued in a pool that did not create it. */
  void queuedAs(QueuedTask entry, ResultListener ofThatPool) {
    queued = ofThatPool == listener ? entry : null;
  }

  @Override
  protected void set(V result) {
    tellListener();
    super.set(result);
  }

  @Override
  protected void setException(Throwable failure) {
    tellListener();
    super.setException(failure);
  }

  @Override
  protected void done() {
    queued = null; // Otherwise, keeping the future would keep its submitter's context alive.
  }

  private void tellListener() {
    QueuedTask entry = queued;
    if (entry != null) {
      listener.resultIsReady(entry);
    }
  }
}
