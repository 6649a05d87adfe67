package dev.millrace;

import dev.millrace.engine.Engine;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * A rejection by a {@code MillraceExecutor}. The task keeps its decoration wherever it then runs.
 */
final class PoolRejectionContext extends OwnRejectionContext {
  private final PoolTaskAdapter adapter;

  /** Makes a context, in which {@code entry} is what a retry offers. */
  PoolRejectionContext(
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
