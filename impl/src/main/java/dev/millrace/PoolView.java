package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.task.Terms;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A way into a pool that gives each task a key, a deadline or both. It is immutable and cheap, so
 * make one for each task or keep one, as you like:
 *
 * <pre>{@code
 * pool.forKey(accountId).within(Duration.ofMillis(250)).submitCompletable(this::charge);
 * }</pre>
 *
 * <p>Its tasks go through the pool's own {@code newTaskFor} and {@code execute}. An override must
 * pass a task on before it returns, and on the same thread. An override of {@code execute} may wrap
 * tasks, so the pool cannot tell them apart. There, whatever your own rejection handler submits to
 * that pool gets the key and the deadline of the refused task.
 */
@SuppressWarnings("exports") // A transitive JSpecify would be a dependency for every modular user.
public final class PoolView implements Executor {
  private final MillraceExecutor pool;
  private final Terms terms;

  PoolView(MillraceExecutor pool, Terms terms) {
    this.pool = pool;
    this.terms = terms;
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(requireNonNull(task, "task"), terms);
  }

  /**
   * {@return a view like this one, with this key in place of any other}
   *
   * @param key see {@link MillraceExecutor#forKey}
   */
  public PoolView forKey(Object key) {
    return pool.forKey(terms, key);
  }

  /**
   * {@return a view like this one, with this deadline unless it has a nearer one}
   *
   * @param time see {@link MillraceExecutor#within}
   */
  public PoolView within(Duration time) {
    return pool.within(terms, time);
  }

  /**
   * Works like {@link MillraceExecutor#submit(Callable)}.
   *
   * @param task what to call
   * @param <T> its result
   * @return its future
   */
  public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
    RunnableFuture<T> future = pool.newTaskFor(requireNonNull(task, "task"));
    execute(future);
    return future;
  }

  /**
   * Works like {@link MillraceExecutor#submit(Runnable)}.
   *
   * @param task what to run
   * @return its future
   */
  public Future<?> submit(Runnable task) {
    @SuppressWarnings("NullAway") // It does not see that the type of the result allows null.
    RunnableFuture<?> future = pool.<@Nullable Void>newTaskFor(requireNonNull(task, "task"), null);
    execute(future);
    return future;
  }

  /**
   * Works like {@link MillraceExecutor#submitCompletable(Callable)}.
   *
   * @param task what to call
   * @param <T> its result
   * @return its future
   */
  public <T extends @Nullable Object> CompletableFuture<T> submitCompletable(Callable<T> task) {
    return pool.submitCompletable(requireNonNull(task, "task"), task, this);
  }

  /**
   * Works like {@link MillraceExecutor#submitCompletable(Runnable)}.
   *
   * @param task what to run
   * @return its future
   */
  public CompletableFuture<@Nullable Void> submitCompletable(Runnable task) {
    return pool.submitCompletable(
        Executors.<@Nullable Void>callable(requireNonNull(task, "task"), null), task, this);
  }
}
