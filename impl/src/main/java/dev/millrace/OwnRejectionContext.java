package dev.millrace;

import dev.millrace.engine.AdmissionResult;
import dev.millrace.engine.Engine;

/** A refusal by a {@link MillraceExecutor}, which keeps the task's decoration. */
final class OwnRejectionContext extends RejectionContext {
  private final Engine engine;
  private final PoolTaskAdapter adapter;
  private final Runnable entry;

  OwnRejectionContext(
      Runnable task, MillraceExecutor pool, Engine engine, PoolTaskAdapter adapter) {
    super(task, pool);
    this.engine = engine;
    this.adapter = adapter;
    this.entry = adapter.entryAgainFor(task);
  }

  @Override
  Runnable decorated() {
    return adapter.forHandOver(entry);
  }

  @Override
  boolean retry() {
    return engine.admit(entry);
  }

  @Override
  AdmissionResult retryFor(long nanos) throws InterruptedException {
    return engine.admit(entry, nanos);
  }

  @Override
  void cancel(Runnable dropped) {
    adapter.cancel(dropped);
  }

  @Override
  boolean mayEvict() {
    return super.mayEvict() && engine.capacity() > 0 && !engine.isOverfull();
  }

  @Override
  String whyFull() {
    return engine.capacity() == 0 ? "no thread is idle, and it can start no more" : super.whyFull();
  }
}
