package dev.millrace.engine;

import dev.millrace.task.PoolTaskAdapter;
import dev.millrace.task.QueuedTask;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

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
  @Nullable Runnable evictOldest() {
    return engine.wouldPassWithout(1, entry) ? super.evictOldest() : null;
  }

  /** Dropping a task that is behind this one does not shorten this one's wait. */
  @Override
  @Nullable Runnable evictLessUrgent() {
    Runnable last = engine.wouldPassWithout(0, entry) ? engine.evictLastBehind(entry) : null;
    return last == null ? null : QueuedTask.submitted(last);
  }

  @Override
  String whyFull() {
    String refusal = engine.lastRefusal();
    if (refusal != null) {
      return refusal;
    }
    return engine.capacity() == 0 ? "no thread is idle, and it can start no more" : super.whyFull();
  }
}
