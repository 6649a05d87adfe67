package dev.millrace.timer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import org.jspecify.annotations.Nullable;

/** A task that is queued again when a run ends, and so never overlaps itself. */
public final class PeriodicTask extends ScheduledTask<@Nullable Void> {
  private final long periodNanos;
  private final Rhythm rhythm;

  /** Makes a task that first runs after the delay. */
  public PeriodicTask(
      Runnable body, TimerOwner owner, long delayNanos, long periodNanos, Rhythm rhythm) {
    super(body, owner, delayNanos);
    this.periodNanos = periodNanos;
    this.rhythm = rhythm;
  }

  @Override
  public boolean isPeriodic() {
    return true;
  }

  @Override
  public void run() {
    long late = rhythm == Rhythm.SKIPPING_MISSED_RUNS ? -getDelay(NANOSECONDS) : 0;
    if (!owner.mayRun(this)) {
      cancel(false);
    } else if (runAndReset()) {
      TimerEntry last = entry;
      // A user who calls run directly may have left the task queued, and it must not be queued
      // twice.
      owner.queue().remove(last);
      long deadline = TimerQueue.after(startOfPeriod(last.deadline, late), periodNanos);
      TimerEntry next =
          last instanceof TimerEntry.Foreign decorated
              ? new TimerEntry.Foreign(decorated.foreign, deadline)
              : new TimerEntry(this, deadline);
      entry = next;
      owner.reschedule(this, next);
      keepRate();
    }
  }

  /**
   * Waives the slack of the queued run, if starting that late would make the task run less often.
   */
  public void keepRate() {
    boolean losesRuns =
        switch (rhythm) {
          case FIXED_DELAY -> true;
          case FIXED_RATE -> false; // It catches up.
          // Behind a task that blocks, a run can be late by the slack twice over.
          case SKIPPING_MISSED_RUNS -> periodNanos <= 2 * owner.queue().slackNanos();
        };
    if (losesRuns) {
      owner.queue().waiveSlack(entry);
    }
  }

  /** Returns the time from which the next period counts, given how late the last run began. */
  private long startOfPeriod(long deadline, long late) {
    return switch (rhythm) {
      case FIXED_DELAY -> owner.queue().now();
      case FIXED_RATE -> deadline;
      case SKIPPING_MISSED_RUNS -> deadline + Math.max(0, late) / periodNanos * periodNanos;
    };
  }
}
