package dev.millrace.task;

import dev.millrace.policy.DropReason;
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
 * @param hidden the future inside such a wrapper
 */
record DecoratedFuture(Job job, Future<?> submitted, @Nullable Future<?> hidden)
    implements RunnableFuture<@Nullable Object>, JobHolder {
  @Override
  public void run() {
    job.run();
  }

  @Override
  public void drop(DropReason reason) {
    job.drop(reason);
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {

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
