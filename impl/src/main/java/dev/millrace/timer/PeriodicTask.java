package dev.millrace.timer;

import org.jspecify.annotations.Nullable;

/** A task that is queued again when a run ends, and so never overlaps itself. */
public final class PeriodicTask extends ScheduledTask<@Nullable Void> {
  private final long periodNanos;
  private final boolean fixedRate;

  /** Makes a task whose period counts from one deadline to the next, or else from a run's end. */
  public PeriodicTask(
      Runnable body, Keeper keeper, long delayNanos, long periodNanos, boolean fixedRate) {
    super(body, keeper, delayNanos);
    this.periodNanos = periodNanos;
    this.fixedRate = fixedRate;
  }

  @Override
  public boolean isPeriodic() {
    return true;
  }

  @Override
  public void run() {
    if (!keeper.mayRun(this)) {
      cancel(false);
    } else if (runAndReset()) {
      TimerEntry last = entry;
      // Whoever runs it by hand may have left it queued, and it must not be there twice.
      keeper.queue().remove(last);
      long deadline =
          TimerQueue.after(fixedRate ? last.deadline : keeper.queue().now(), periodNanos);
      TimerEntry next =
          last instanceof TimerEntry.Guest decorated
              ? new TimerEntry.Guest(decorated.guest, deadline)
              : new TimerEntry(this, deadline);
      entry = next;
      keeper.rearm(this, next);
    }
  }
}
