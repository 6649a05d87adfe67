package dev.millrace;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Outcome;

/** A refusal by a {@link MillraceExecutor}, which keeps the task's decoration. */
final class OwnRefusal extends Refusal {
  private final Engine engine;
  private final Intake intake;
  private final Runnable entry;

  OwnRefusal(Runnable task, MillraceExecutor pool, Engine engine, Intake intake) {
    super(task, pool);
    this.engine = engine;
    this.intake = intake;
    this.entry = intake.entryAgainFor(task);
  }

  @Override
  Runnable decorated() {
    return intake.forExport(entry);
  }

  @Override
  boolean retry() {
    return engine.admit(entry);
  }

  @Override
  Outcome retryFor(long nanos) throws InterruptedException {
    return engine.admit(entry, nanos);
  }

  @Override
  void cancel(Runnable dropped) {
    intake.cancel(dropped);
  }

  @Override
  boolean mayEvict() {
    return super.mayEvict() && engine.capacity() > 0 && !engine.isOverfull();
  }

  @Override
  String shortage() {
    return engine.capacity() == 0
        ? "no thread is idle, and it can start no more"
        : super.shortage();
  }
}
