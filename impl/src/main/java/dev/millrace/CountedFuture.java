package dev.millrace;

import dev.millrace.engine.Backlog;
import dev.millrace.engine.CountedBacklog;
import dev.millrace.engine.Envelope;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A future of a pool that counts its load. It frees its worker just before its result shows. */
final class CountedFuture<V extends @Nullable Object> extends RankedFuture<V> {
  private final CountedBacklog backlog;

  /** Written by the submitter before the task is queued, and cleared once it is done. */
  private volatile @Nullable Envelope envelope;

  CountedFuture(Callable<V> callable, FutureHome home, int priority, CountedBacklog backlog) {
    super(callable, home, priority);
    this.backlog = backlog;
  }

  /** Notes its envelope, unless it is being handed to another pool than the one that made it. */
  void travelsIn(Envelope entry, Backlog of) {
    envelope = of == backlog ? entry : null;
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
    envelope = null; // Or whoever keeps the future would keep its submitter's context.
  }

  private void freeWorker() {
    Envelope entry = envelope;
    if (entry != null) {
      backlog.resultIsReady(entry);
    }
  }
}
