package dev.millrace.engine;

import static java.util.Objects.requireNonNull;

import dev.millrace.task.TaskOptions;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;

/**
 * The settings that a pool and a scheduler have in common.
 *
 * @param name empty unless the pool comes from a builder
 * @param spins whether callers of its futures may spin
 */
public record PoolConfig(
    String name,
    ThreadLimits limits,
    TaskOptions taskOptions,
    ThreadFactory threadFactory,
    RejectedExecutionHandler handler,
    boolean spins) {

  /** Returns the settings of a pool that comes from a constructor. */
  public static PoolConfig unnamed(
      ThreadLimits limits, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
    return new PoolConfig(
        "",
        limits,
        TaskOptions.NONE,
        requireNonNull(threadFactory, "threadFactory"),
        requireNonNull(handler, "handler"),
        /* spins= */ true);
  }

  /** Whether the pool comes from a builder, and so may depart from the JDK's behaviour. */
  public boolean isFromBuilder() {
    return !name.isEmpty();
  }
}
