package dev.millrace.spring;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.FutureTask;

/**
 * Completes a {@link CompletableFuture} however it ends, even by being dropped. Unlike the pool's
 * own {@code submitCompletable}, and like Spring's, a cancel interrupts nothing.
 */
final class CompletingTask<T> extends FutureTask<T> implements Droppable {
  final CompletableFuture<T> result = new CompletableFuture<>();

  CompletingTask(Callable<T> task) {
    super(task);
  }

  @Override
  public void run() {
    if (!result.isDone()) {
      super.run();
    }
  }

  @Override
  protected void set(T value) {
    super.set(value);
    result.complete(value);
  }

  /** Wraps the failure, as {@link CompletableFuture#supplyAsync} does. */
  @Override
  protected void setException(Throwable failure) {
    super.setException(failure);
    result.completeExceptionally(
        failure instanceof CompletionException ? failure : new CompletionException(failure));
  }

  @Override
  public void dropped(DropReason reason) {
    cancel(false);
  }

  @Override
  protected void done() {
    if (isCancelled()) {
      result.cancel(false);
    }
  }
}
