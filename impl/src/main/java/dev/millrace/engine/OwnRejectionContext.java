package dev.millrace.engine;

import java.util.concurrent.ThreadPoolExecutor;

/** A rejection by one of Millrace's own pools, where a retry can go straight to the engine. */
abstract class OwnRejectionContext extends RejectionContext {
  final Engine engine;
  final Runnable entry;

  OwnRejectionContext(Runnable task, ThreadPoolExecutor pool, Engine engine, Runnable entry) {
    super(task, pool);
    this.engine = engine;
    this.entry = entry;
  }

  @Override
  final boolean retry() {
    return engine.admit(entry);
  }

  @Override
  final AdmissionResult retryFor(long nanos) throws InterruptedException {
    return engine.admit(entry, nanos);
  }

  @Override
  final void cancel(Runnable dropped) {
    engine.canceller().cancel(dropped);
  }

  @Override
  final boolean mayEvict() {
    return super.mayEvict() && engine.capacity() > 0 && !engine.isOverfull();
  }
}
