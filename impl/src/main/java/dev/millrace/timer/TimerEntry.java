package dev.millrace.timer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * A task's entry in the timer queue, which is used once. Removing a task early only empties its
 * entry, and the entry is discarded later. It is a {@code Runnable} so that the engine can admit
 * it.
 */
public sealed class TimerEntry implements Runnable permits TimerEntry.Foreign, ScheduledTask {
  /** A reading of the queue's clock. Only differences have meaning. */
  final long deadline;

  // Both are written under the queue's lock, once the entry has been offered.

  /** Orders equal deadlines. It is 0 until the entry is queued. */
  long arrival;

  /** Null once it has left the queue. */
  @Nullable RunnableScheduledFuture<?> task;

  TimerEntry(@Nullable RunnableScheduledFuture<?> task, long deadline) {
    this.task = task;
    this.deadline = deadline;
  }

  @Override
  public void run() {
    requireNonNull(task).run();
  }

  /** Returns the timer that users know, given that timer or the entry in which it was offered. */
  static Runnable shown(Runnable entry) {
    return entry instanceof Foreign decorated ? decorated.foreign : entry;
  }

  /** Whether this entry belongs to the given task, and has never been queued. */
  final boolean awaits(Runnable other) {
    return arrival == 0 && task == other;
  }

  /** Whether it is in the queue. Without the queue's lock, this may miss a recent change. */
  public final boolean isQueued() {
    return arrival != 0 && task != null;
  }

  /** Whether a full queue takes it all the same. */
  boolean passesBound() {
    return false;
  }

  /** Returns when it is expected to be due. */
  long dueAt() {
    return deadline;
  }

  boolean precedes(TimerEntry other) {
    return compareDueTimes(other) < 0;
  }

  final int compareDueTimes(TimerEntry other) {
    long difference = dueAt() - other.dueAt();
    return difference != 0 ? Long.signum(difference) : Long.compare(arrival, other.arrival);
  }

  long delayAt(long now) {
    return deadline - now;
  }

  /**
   * The entry of a user's own object, such as one from {@code decorateTask}. That object defines
   * its own order and its own delay.
   */
  static final class Foreign extends TimerEntry {
    final RunnableScheduledFuture<?> foreign;
    final boolean periodic;
    private final boolean passesBound;

    /** Where it is in the heap, which writes this under the queue's lock. */
    int heapIndex;

    /**
     * The due time that the object reported when it was queued. It orders this against other
     * entries.
     */
    private long dueAt;

    Foreign(RunnableScheduledFuture<?> foreign, long deadline) {
      this(foreign, deadline, /* passesBound= */ false);
    }

    Foreign(RunnableScheduledFuture<?> foreign, long deadline, boolean passesBound) {
      super(foreign, deadline);
      this.passesBound = passesBound;
      this.foreign = foreign;
      this.periodic = foreign.isPeriodic();
    }

    @Override
    boolean passesBound() {
      return passesBound;
    }

    @Override
    boolean precedes(TimerEntry other) {
      try {
        if (other instanceof Foreign that) {
          int order = foreign.compareTo(that.foreign);
          return order < 0 || (order == 0 && arrival < other.arrival);
        }
      } catch (RuntimeException incomparable) {
        // An exception in the middle of a sift would lose some other timer.
      }
      return super.precedes(other);
    }

    void enter(long now) {
      long delay = delayAt(now);
      dueAt = delay < 0 && deadline - now < 0 ? deadline : TimerQueue.after(now, delay);
    }

    @Override
    long dueAt() {
      return dueAt;
    }

    @Override
    long delayAt(long now) {
      return foreign.getDelay(NANOSECONDS);
    }
  }
}
