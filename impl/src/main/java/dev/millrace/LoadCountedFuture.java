package dev.millrace;

import dev.millrace.engine.CountedWorkQueue;
import dev.millrace.engine.WorkQueue;
import dev.millrace.task.FutureContext;
import dev.millrace.task.PrioritizedFuture;
import dev.millrace.task.QueuedTask;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A future of a pool that counts its load. It frees its worker just before its result shows. */
final class LoadCountedFuture<V extends @Nullable Object> extends PrioritizedFuture<V> {
  private final CountedWorkQueue workQueue;

  /** Written by the submitter before the task is queued, and cleared once it is done. */
  private volatile @Nullable QueuedTask queued;

  LoadCountedFuture(
      Callable<V> callable, FutureContext context, int priority, CountedWorkQueue workQueue) {
    super(callable, context, priority);
    this.workQueue = workQueue;
  }

  /** Notes its envelope, unless it is being handed to another pool than the one that made it. */
  void queuedAs(QueuedTask entry, WorkQueue of) {
    queued = of == workQueue ? entry : null;
  }

  @Override
  protected void set(V result) {
    freeWorker();
    super.set(result);
  }

  @Override
  protected void setException(Throwable failure) {
    freeWorker();
    super.setException(failure);
  }

  @Override
  protected void done() {
    queued = null; // Or whoever keeps the future would keep its submitter's context.
  }

  private void freeWorker() {
    QueuedTask entry = queued;
    if (entry != null) {
      workQueue.resultIsReady(entry);
    }
  }
}
