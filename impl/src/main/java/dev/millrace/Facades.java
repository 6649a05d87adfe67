package dev.millrace;

import dev.millrace.engine.Engine;
import dev.millrace.engine.WorkerRegistry;
import dev.millrace.observe.PoolObserver;
import dev.millrace.policy.PoolLimits;
import java.util.ConcurrentModificationException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the pool and the scheduler both do, and cannot inherit: each extends a class of the JDK. */
final class Facades {
  private Facades() {}

  /** Describes a pool in the JDK's format, which people search their logs for. */
  static String describe(
      ThreadPoolExecutor pool, @Nullable String name, Engine engine, Supplier<PoolLimits> limits) {
    String phase =
        switch (engine.phase()) {
          case RUNNING -> "Running";
          case SHUTDOWN, STOP, TIDYING -> "Shutting down";
          case TERMINATED -> "Terminated";
        };
    WorkerRegistry workers = engine.workers();
    return (name == null
            ? pool.getClass().getName() + "@" + Integer.toHexString(pool.hashCode())
            : "pool \"" + name + "\" ")
        + ("[" + phase)
        + (", pool size = " + workers.size())
        + (", active threads = " + workers.active())
        + (", queued tasks = " + engine.queued())
        + (", completed tasks = " + workers.completed())
        + (name == null ? "]" : "; " + limits.get() + "]");
  }

  /** Makes a call to a handler, and counts a rejection unless the task gets in by waiting. */
  static void reject(RejectedExecutionHandler handler, PoolObserver observer, Runnable call) {
    boolean waits = handler instanceof Rejections.Policy policy && policy.waits();
    if (!waits) {
      observer.rejected();
    }
    try {
      call.run();
    } catch (RejectedExecutionException refused) {
      if (waits) {
        observer.rejected();
      }
      throw refused;
    }
  }

  /** Removes the futures that have been cancelled. */
  static void purge(BlockingQueue<Runnable> queue, Engine engine) {
    try {
      queue.removeIf(Facades::isCancelled);
    } catch (ConcurrentModificationException failFastIterator) {
      for (Object task : queue.toArray()) {
        if (isCancelled(task)) {
          queue.remove(task);
        }
      }
    }
    engine.tasksRemoved();
  }

  private static boolean isCancelled(Object task) {
    return task instanceof Future<?> future && future.isCancelled();
  }
}
