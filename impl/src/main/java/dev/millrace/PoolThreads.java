package dev.millrace;

import java.lang.Thread.UncaughtExceptionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes the threads of a pool that comes from a builder. */
final class PoolThreads implements ThreadFactory {
  private final String poolName;
  private final ThreadFactory source;
  private final boolean daemon;
  private final @Nullable UncaughtExceptionHandler handler;
  private final AtomicLong named = new AtomicLong();

  PoolThreads(
      String poolName,
      @Nullable ThreadFactory source,
      boolean daemon,
      @Nullable UncaughtExceptionHandler handler) {
    this.poolName = poolName;
    this.source = source == null ? PoolThreads::plain : source;
    this.daemon = daemon;
    this.handler = handler;
  }

  @Override
  public @Nullable Thread newThread(Runnable worker) {
    Thread thread = source.newThread(worker);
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

  /** A new thread takes after the one that makes it, and here that could be any submitter. */
  @SuppressWarnings("ThreadPriorityCheck")
  private static Thread plain(Runnable worker) {
    Thread thread = new Thread(null, worker, "", 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(false);
    thread.setPriority(Thread.NORM_PRIORITY);
    return thread;
  }
}
