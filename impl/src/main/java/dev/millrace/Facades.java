package dev.millrace;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Roster;
import dev.millrace.policy.PoolLimits;
import java.util.ConcurrentModificationException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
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
    Roster roster = engine.roster();
    return (name == null
            ? pool.getClass().getName() + "@" + Integer.toHexString(pool.hashCode())
            : "pool \"" + name + "\" ")
        + ("[" + phase)
        + (", pool size = " + roster.size())
        + (", active threads = " + roster.active())
        + (", queued tasks = " + engine.queued())
        + (", completed tasks = " + roster.completed())
        + (name == null ? "]" : "; " + limits.get() + "]");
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
