package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Phase;
import dev.millrace.timer.Keeper;
import dev.millrace.timer.PeriodicTask;
import dev.millrace.timer.TimerEntry;
import dev.millrace.timer.TimerQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.function.Consumer;

/**
 * Applies a scheduler's three policies: to cancelled timers, and to both kinds after a shutdown.
 */
final class Timekeeper implements Keeper {
  private final TimerQueue timers;
  private final Engine engine;
  private final Consumer<Throwable> failures;

  // Any thread may set these. After a change that drops timers, it calls dropUnwanted.
  volatile boolean removeOnCancel;
  volatile boolean keepsDelayed = true;
  volatile boolean keepsPeriodic;

  Timekeeper(
      TimerQueue timers, Engine engine, Consumer<Throwable> failures, boolean removeOnCancel) {
    this.failures = failures;
    this.timers = timers;
    this.engine = engine;
    this.removeOnCancel = removeOnCancel;
  }

  @Override
  public TimerQueue queue() {
    return timers;
  }

  @Override
  public boolean mayRun(RunnableScheduledFuture<?> task) {
    Phase phase = engine.phase();
    if (phase == Phase.RUNNING) {
      return true;
    }
    return task.isPeriodic()
        ? keepsPeriodic && phase == Phase.SHUTDOWN
        : keepsDelayed || task.getDelay(NANOSECONDS) <= 0;
  }

  @Override
  public void failed(Throwable failure) {
    failures.accept(failure);
  }

  /** After a shutdown, a cancelled timer would only hold up termination. */
  @Override
  public void cancelled(TimerEntry entry) {
    if ((removeOnCancel || engine.phase() != Phase.RUNNING) && timers.remove(entry)) {
      engine.tasksRemoved();
    }
  }

  /**
   * Queues first and looks second. A shutdown or a cancel writes first and looks in the queue
   * second, so at least one side takes the task out.
   */
  @Override
  public void rearm(PeriodicTask task, TimerEntry next) {
    if (!mayRun(task)) {
      task.cancel(false);
      return;
    }
    timers.putBack(next);
    if (mayRun(task) && !task.isCancelled()) {
      engine.tasksAdded();
    } else if (timers.remove(next)) {
      task.cancel(false);
      engine.tasksRemoved();
    }
  }

  /** Once the scheduler has shut down, cancels the timers that will not be allowed to run. */
  void dropUnwanted() {
    if (engine.phase() != Phase.SHUTDOWN) {
      return;
    }
    try {
      timers.removeIf(this::cancelIfUnwanted, Integer.MAX_VALUE);
    } finally {
      engine.tasksRemoved();
    }
  }

  /** Comes before each removal, so that no dropped timer is pending when the scheduler ends. */
  private boolean cancelIfUnwanted(Runnable queued) {
    RunnableScheduledFuture<?> task = (RunnableScheduledFuture<?>) queued;
    if (!task.isCancelled() && mayRun(task)) {
      return false;
    }
    Shutdowns.cancelOrReport(task, FutureLinks::cancelVisible);
    return true;
  }
}
