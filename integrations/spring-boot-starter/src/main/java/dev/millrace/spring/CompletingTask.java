package dev.millrace.spring;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.FutureTask;

/**
 * Completes a {@link CompletableFuture} however it ends, even by being cancelled before it starts.
 */
final class CompletingTask<T> extends FutureTask<T> {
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
  protected void done() {
    if (isCancelled()) {
      result.cancel(false);
    }
  }
}
