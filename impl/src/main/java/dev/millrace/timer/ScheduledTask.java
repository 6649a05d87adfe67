package dev.millrace.timer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A task that runs once, after a delay. Its deadline is in its entry. */
public class ScheduledTask<V extends @Nullable Object> extends FutureTask<V>
    implements RunnableScheduledFuture<V> {
  final Keeper keeper;

  /** Replaced before it is first offered, and by a periodic task's worker between runs. */
  volatile TimerEntry entry;

  /** Makes a task that is due so long from now. */
  public ScheduledTask(Callable<V> body, Keeper keeper, long delayNanos) {
    super(body);
    this.keeper = keeper;
    this.entry = new TimerEntry(this, TimerQueue.after(keeper.queue().now(), delayNanos));
  }

  /** Returns the entry to offer, given the object that {@code decorateTask} has made of this. */
  public final TimerEntry entryAs(RunnableScheduledFuture<?> shown) {
    if (shown != this) {
      entry = new TimerEntry.Guest(shown, entry.deadline);
    }
    return entry;
  }

  /** Returns the entry that it was last given. */
  public final TimerEntry entry() {
    return entry;
  }

  final boolean isIn(TimerQueue queue) {
    return keeper.queue() == queue;
  }

  @Override
  public void run() {
    if (keeper.mayRun(this)) {
      super.run();
    } else {
      cancel(false);
    }
  }

  @Override
  public final boolean cancel(boolean mayInterrupt) {
    boolean cancelled = super.cancel(mayInterrupt);
    if (cancelled) {
      keeper.cancelled(entry);
    }
    return cancelled;
  }

  @Override
  protected final void setException(Throwable failure) {
    try {
      if (!isCancelled()) {
        keeper.failed(failure);
      }
    } finally {
      super.setException(failure);
    }
  }

  @Override
  public boolean isPeriodic() {
    return false;
  }

  @Override
  public final long getDelay(TimeUnit unit) {
    return unit.convert(entry.deadline - keeper.queue().now(), NANOSECONDS);
  }

  @Override
  public final int compareTo(Delayed other) {
    if (!(other instanceof ScheduledTask<?> that)) {
      return Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
    }
    TimerEntry own = entry;
    TimerEntry theirs = that == this ? own : that.entry;
    long difference = own.deadline - theirs.deadline;
    return difference != 0 ? Long.signum(difference) : Long.compare(own.arrival, theirs.arrival);
  }
}
