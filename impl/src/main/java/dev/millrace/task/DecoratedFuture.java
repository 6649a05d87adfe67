package dev.millrace.task;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A future that has left the queue inside its decorators. Whoever took it may run it or cancel it.
 *
 * @param submitted the future, or a completion service's wrapper of it
 */
record DecoratedFuture(Future<?> submitted, Runnable decorated, FutureLinks links)
    implements RunnableFuture<@Nullable Object> {
  @Override
  public void run() {
    decorated.run();
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {
    Future<?> hidden = submitted instanceof Runnable task ? links.futureOf(task) : null;
    if (hidden != null && hidden != submitted) {
      hidden.cancel(mayInterrupt); // First, since cancelling the wrapper announces that it is done.
    }
    return submitted.cancel(mayInterrupt);
  }

  @Override
  public boolean isCancelled() {
    return submitted.isCancelled();
  }

  @Override
  public boolean isDone() {
    return submitted.isDone();
  }

  @Override
  public @Nullable Object get() throws InterruptedException, ExecutionException {
    return submitted.get();
  }

  @Override
  public @Nullable Object get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return submitted.get(timeout, unit);
  }
}
