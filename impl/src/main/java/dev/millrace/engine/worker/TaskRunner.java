package dev.millrace.engine.worker;

import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.policy.DropReason;
import dev.millrace.task.Job;
import dev.millrace.task.Jobs;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task between the pool's hooks, and reports what happened.
 *
 * @param hooks are given the submitted object, never a wrapper
 * @param hasTaskHooks false if the hooks around a task are known to do nothing
 * @param listener times and counts
 * @param jobs reaches the caller of a task that will not run
 * @param answersCallers see {@link Jobs#answer}
 * @param limiter null unless the pool can have bounds in time
 */
public record TaskRunner(
    PoolHooks hooks,
    boolean hasTaskHooks,
    TaskListener listener,
    Jobs jobs,
    boolean answersCallers,
    @Nullable TimeLimiter limiter) {

  public TimeBounds timeBounds() {
    return limiter == null ? TimeBounds.NONE : limiter.bounds();
  }

  /** See {@link TaskListener#run} for the times. */
  long run(Runnable entry, long lastEnd, WorkerSlot slot) {
    if (hasTaskHooks) {
      if (limiter == null) {
        runBetweenHooks(entry, slot);
      } else {
        runBetweenTimedHooks(entry, slot);
      }
      return TaskListener.NO_TIME; // A hook's time is no part of the next task's.
    }
    return runAndReport(entry, lastEnd, slot);
  }

  /** A worker that hangs in a hook must show in the predicted wait. */
  private void runBetweenTimedHooks(Runnable entry, WorkerSlot slot) {
    slot.hooksBeganAt = System.nanoTime();
    try {
      runBetweenHooks(entry, slot);
    } finally {
      slot.hooksBeganAt = TaskListener.NO_TIME;
    }
  }

  private void runBetweenHooks(Runnable entry, WorkerSlot slot) {
    Runnable task = Job.submitted(entry);
    try {
      hooks.beforeExecute(Thread.currentThread(), task);
    } catch (Throwable veto) {
      jobs.answer(entry, DropReason.DISCARDED, answersCallers);
      throw veto;
    }
    try {
      runAndReport(entry, TaskListener.NO_TIME, slot);
    } catch (Throwable failure) {
      hooks.afterExecute(task, failure);
      throw failure;
    }
    hooks.afterExecute(task, null);
  }

  private long runAndReport(Runnable entry, long lastEnd, WorkerSlot slot) {
    try {
      return limiter == null
          ? listener.run(entry, lastEnd, slot.clock)
          : runWithinBounds(entry, slot, limiter);
    } catch (Throwable failure) {
      listener.failures().accept(failure);
      if (entry instanceof Job job) {
        job.cancel(); // A decorator may have thrown before it ran the future.
      }
      throw failure;
    }
  }

  /** Reads the clock afresh, since an earlier reading could make an interrupt come early. */
  private long runWithinBounds(Runnable entry, WorkerSlot slot, TimeLimiter limiter) {
    long run = slot.started();
    slot.interruptWindow.open(run, Job.submitted(entry));
    try {
      return listener.run(entry, TaskListener.NO_TIME, slot.clock);
    } finally {
      slot.interruptWindow.close(run);
      limiter.ran(slot.clock.lastStart(), slot.clock.lastEnd());
    }
  }

  void terminated() {
    try {
      hooks.terminated();
    } finally {
      listener.terminated();
    }
  }
}
