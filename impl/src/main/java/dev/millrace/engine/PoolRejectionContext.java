package dev.millrace.engine;

import dev.millrace.task.PoolTaskAdapter;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * A rejection by a {@code MillraceExecutor}. The task keeps its decoration wherever it then runs.
 */
public final class PoolRejectionContext extends OwnRejectionContext {
  private final PoolTaskAdapter adapter;

  /** Makes a context, in which {@code entry} is what a retry offers. */
  public PoolRejectionContext(
      Runnable task,
      ThreadPoolExecutor pool,
      Engine engine,
      Runnable entry,
      PoolTaskAdapter adapter) {
    super(task, pool, engine, entry);
    this.adapter = adapter;
  }

  @Override
  Runnable decorated() {
    return adapter.forHandOver(entry);
  }

  @Override
  String whyFull() {
    return engine.capacity() == 0 ? "no thread is idle, and it can start no more" : super.whyFull();
  }
}
