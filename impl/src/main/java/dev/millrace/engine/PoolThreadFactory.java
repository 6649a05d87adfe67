package dev.millrace.engine;

import dev.millrace.concurrent.ThreadOrigin;
import dev.millrace.concurrent.UninheritingFactory;
import java.lang.Thread.UncaughtExceptionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes the threads of a pool that comes from a builder. The building thread creates it. */
public final class PoolThreadFactory implements ThreadFactory {
  private final String poolName;
  private final ThreadOrigin origin = ThreadOrigin.ofCurrentThread();
  private final @Nullable ThreadFactory source;
  private final boolean daemon;
  private final @Nullable UncaughtExceptionHandler handler;
  private final AtomicLong named = new AtomicLong();

  /** Makes a factory. With no source, it makes virtual threads or platform threads itself. */
  public PoolThreadFactory(
      String poolName,
      @Nullable ThreadFactory source,
      boolean virtual,
      boolean daemon,
      @Nullable UncaughtExceptionHandler handler) {
    this.poolName = poolName;
    this.source =
        source != null
            ? new UninheritingFactory(source, origin)
            : virtual ? origin.virtualThreads() : null;
    this.daemon = daemon;
    this.handler = handler;
  }

  @Override
  public @Nullable Thread newThread(Runnable worker) {
    Thread thread = source == null ? origin.newThread(worker, daemon) : source.newThread(worker);
    if (thread == null) {
      return null;
    }
    if (thread.getName().isEmpty()) {
      thread.setName(poolName + "-" + named.incrementAndGet());
    }
    if (daemon) {
      thread.setDaemon(true);
    }
    if (handler != null) {
      thread.setUncaughtExceptionHandler(handler);
    }
    return thread;
  }
}
