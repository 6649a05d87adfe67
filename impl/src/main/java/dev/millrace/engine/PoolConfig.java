package dev.millrace.engine;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.task.TaskOptions;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;

/**
 * The settings that a pool and a scheduler have in common.
 *
 * @param name empty unless the pool comes from a builder
 * @param spins whether callers of its futures may spin
 * @param purges whether it removes cancelled tasks from its queue before it refuses a new one
 * @param answersCallers whether it also answers the caller of a task that the JDK's pool would
 *     forget: one that a policy of the JDK's discards, or for which {@code beforeExecute} throws
 * @param keepsJvmAlive whether it needs a {@link JvmKeeper}
 */
public record PoolConfig(
    String name,
    ThreadLimits limits,
    TaskOptions taskOptions,
    ThreadFactory threadFactory,
    RejectedExecutionHandler handler,
    boolean spins,
    boolean purges,
    boolean answersCallers,
    boolean keepsJvmAlive) {

  /** Returns the settings of a pool that comes from a constructor. */
  public static PoolConfig unnamed(
      ThreadLimits limits, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
    return new PoolConfig(
        "",
        limits,
        TaskOptions.NONE,
        requireNonNull(threadFactory, "threadFactory"),
        requireNonNull(handler, "handler"),
        /* spins= */ true,
        /* purges= */ false,
        /* answersCallers= */ false,
        /* keepsJvmAlive= */ false);
  }
}
