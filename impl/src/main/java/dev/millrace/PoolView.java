package dev.millrace;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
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
 * pass a task on before it returns, and on the same thread. Millrace implements this, and may add
 * methods.
 */
@SuppressWarnings("exports") // A transitive JSpecify would be a dependency for every modular user.
public interface PoolView extends Executor {
  /**
   * {@return a view like this one, with this key in place of any other}
   *
   * @param key see {@link MillraceExecutor#forKey}
   */
  PoolView forKey(Object key);

  /**
   * {@return a view like this one, with this deadline unless it has a nearer one}
   *
   * @param time see {@link MillraceExecutor#within}
   */
  PoolView within(Duration time);

  /**
   * Works like {@link MillraceExecutor#submit(Callable)}.
   *
   * @param task what to call
   * @param <T> its result
   * @return its future
   */
  <T extends @Nullable Object> Future<T> submit(Callable<T> task);

  /**
   * Works like {@link MillraceExecutor#submit(Runnable)}.
   *
   * @param task what to run
   * @return its future
   */
  Future<?> submit(Runnable task);

  /**
   * Works like {@link MillraceExecutor#submitCompletable(Callable)}.
   *
   * @param task what to call
   * @param <T> its result
   * @return its future
   */
  <T extends @Nullable Object> CompletableFuture<T> submitCompletable(Callable<T> task);

  /**
   * Works like {@link MillraceExecutor#submitCompletable(Runnable)}.
   *
   * @param task what to run
   * @return its future
   */
  CompletableFuture<@Nullable Void> submitCompletable(Runnable task);
}
