package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.task.Terms;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** The only implementation of {@link PoolView}. */
final class TermsView implements PoolView {
  private final MillraceExecutor pool;
  private final Terms terms;

  TermsView(MillraceExecutor pool, Terms terms) {
    this.pool = pool;
    this.terms = terms;
  }

  @Override
  public PoolView forKey(Object key) {
    return pool.forKey(terms, key);
  }

  @Override
  public PoolView within(Duration time) {
    return pool.within(terms, time);
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(requireNonNull(task, "task"), terms);
  }

  @Override
  public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
    RunnableFuture<T> future = pool.newTaskFor(requireNonNull(task, "task"));
    execute(future);
    return future;
  }

  @Override
  public Future<?> submit(Runnable task) {
    @SuppressWarnings("NullAway") // It does not see that the type of the result allows null.
    RunnableFuture<?> future = pool.<@Nullable Void>newTaskFor(requireNonNull(task, "task"), null);
    execute(future);
    return future;
  }

  @Override
  public <T extends @Nullable Object> CompletableFuture<T> submitCompletable(Callable<T> task) {
    return pool.submitCompletable(requireNonNull(task, "task"), task, this);
  }

  @Override
  public CompletableFuture<@Nullable Void> submitCompletable(Runnable task) {
    return pool.submitCompletable(
        Executors.<@Nullable Void>callable(requireNonNull(task, "task"), null), task, this);
  }
}
