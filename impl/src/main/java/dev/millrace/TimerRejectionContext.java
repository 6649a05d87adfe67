package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.AdmissionResult;
import dev.millrace.engine.Engine;
import dev.millrace.task.FutureLinks;
import dev.millrace.timer.TimerEntry;
import java.util.concurrent.RunnableScheduledFuture;

/** A refusal by a {@link MillraceScheduler}. A timer that is tried again keeps its deadline. */
final class TimerRejectionContext extends RejectionContext {
  private final Engine engine;
  private final TimerEntry entry;

  TimerRejectionContext(
      Runnable task, MillraceScheduler scheduler, Engine engine, TimerEntry entry) {
    super(task, scheduler);
    this.engine = engine;
    this.entry = entry;
  }

  @Override
  Runnable decorated() {
    return () -> decoratedToRunNow().run();
  }

  @Override
  Runnable decoratedToRunNow() {
    RunnableScheduledFuture<?> timer = (RunnableScheduledFuture<?>) task;
    if (timer.isPeriodic() || timer.getDelay(NANOSECONDS) > 0) {
      throw exception("; a timer that repeats or is not due cannot be run elsewhere");
    }
    return task;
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
    FutureLinks.cancelVisible(dropped);
  }

  @Override
  boolean mayEvict() {
    return super.mayEvict() && !engine.isOverfull();
  }

  @Override
  String whyFull() {
    return "it has as many pending timers as it may";
  }
}
