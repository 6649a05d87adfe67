package dev.millrace.timer;

import org.jspecify.annotations.Nullable;

/** A task that is queued again when a run ends, and so never overlaps itself. */
public final class PeriodicTask extends ScheduledTask<@Nullable Void> {
  private final long periodNanos;
  private final boolean fixedRate;

  /**
   * Makes a task. At a fixed rate, the period counts from one deadline to the next. Otherwise it
   * counts from the end of a run.
   */
  public PeriodicTask(
      Runnable body, TimerOwner owner, long delayNanos, long periodNanos, boolean fixedRate) {
    super(body, owner, delayNanos);
    this.periodNanos = periodNanos;
    this.fixedRate = fixedRate;
  }

  @Override
  public boolean isPeriodic() {
    return true;
  }

  @Override
  public void run() {
    if (!owner.mayRun(this)) {
      cancel(false);
    } else if (runAndReset()) {
      TimerEntry last = entry;
      // A user who calls run directly may have left the task queued, and it must not be queued
      // twice.
      owner.queue().remove(last);
      long deadline =
          TimerQueue.after(fixedRate ? last.deadline : owner.queue().now(), periodNanos);
      TimerEntry next =
          last instanceof TimerEntry.Foreign decorated
              ? new TimerEntry.Foreign(decorated.foreign, deadline)
              : new TimerEntry(this, deadline);
      entry = next;
      owner.reschedule(this, next);
    }
  }
}
