package dev.millrace.time;

import org.jspecify.annotations.Nullable;

/**
 * When a task was submitted: by the real clock, by the {@link CoarseClock}, or, for a sample, by
 * both. A job extends this, which spares each task an object.
 */
public class Stamp {
  /** An age of so many ticks is known to within the 3% of a histogram's bucket. */
  private static final int TICKS_FOR_CLOSE_AGE = 16;

  private final long time;
  private final @Nullable Tick tick;

  /**
   * Makes a stamp.
   *
   * @param time from {@link CoarseClock#sample}
   * @param tick from {@link CoarseClock#tick}
   */
  public Stamp(long time, @Nullable Tick tick) {
    this.time = time;
    this.tick = tick;
  }

  /** Returns a time that is no later than the true one. */
  public final long earliest() {
    return tick == null || isRead() ? time : tick.start;
  }

  /** Returns an age that is no more than the true one. */
  public final long ageAt(long now) {
    return tick == null || isRead() ? now - time : tick.sinceEnd(now);
  }

  final boolean isRead() {
    return time != CoarseClock.UNREAD;
  }

  /** Returns how many tasks a reading of the real clock for this one stands for. */
  final int weight() {
    if (tick == null) {
      return 1;
    }
    return isRead() ? CoarseClock.TASKS_PER_SAMPLE : 0;
  }

  /** Records its age. A long one needs no sample, so it is recorded for every task. */
  final void recordAge(Histogram ages, long now) {
    if (tick != null && tick.sinceEnd(now) / TICKS_FOR_CLOSE_AGE > tick.length()) {
      ages.record(isRead() ? now - time : tick.sinceEnd(now) + tick.length() / 2, 1, now);
    } else {
      ages.record(now - time, weight(), now);
    }
  }
}
