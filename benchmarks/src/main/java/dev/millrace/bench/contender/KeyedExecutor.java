package dev.millrace.bench.contender;

import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;

/** A pool that runs the tasks of one key in order, one at a time. */
public final class KeyedExecutor extends GuardedExecutor {
  private final BiConsumer<Object, Runnable> byKey;

  KeyedExecutor(ExecutorService pool, BiConsumer<Object, Runnable> byKey) {
    super(pool);
    this.byKey = byKey;
  }

  /** Runs a task after the earlier ones of its key. */
  public void execute(Object key, Runnable task) {
    byKey.accept(key, task);
  }

  /** Runs a task that has no key. */
  @Override
  public void execute(Runnable task) {
    pool().execute(task);
  }
}
