package dev.millrace.time;

import org.jspecify.annotations.Nullable;

/**
 * When a task was submitted. That is a reading of the real clock, or else a {@link Tick}, which
 * many tasks share.
 */
public abstract sealed class Stamp permits Tick, Stamp.Reading {
  Stamp() {}

  /** Returns the stamp for a reading of the real clock, while the coarse one is stopped. */
  public static Stamp at(long time) {
    return new Reading(time, null);
  }

  /** Returns the stamp of a task that was chosen as a sample during a tick. */
  static Stamp sampleAt(long time, Tick tick) {
    return new Reading(time, tick);
  }

  /** Returns a time that is no later than the true one. */
  public abstract long earliest();

  /** Returns an age that is no more than the true one. */
  public abstract long ageAt(long now);

  /** Returns how many tasks this one stands for, which is 0 unless the real clock was read. */
  abstract int weight();

  /** Records its age. A long one needs no sample, so it is recorded for every task. */
  abstract void recordAge(Histogram ages, long now);

  static final class Reading extends Stamp {
    private final long time;
    private final @Nullable Tick tick;

    private Reading(long time, @Nullable Tick tick) {
      this.time = time;
      this.tick = tick;
    }

    @Override
    public long earliest() {
      return time;
    }

    @Override
    public long ageAt(long now) {
      return now - time;
    }

    @Override
    int weight() {
      return tick == null ? 1 : CoarseClock.TASKS_PER_SAMPLE;
    }

    @Override
    void recordAge(Histogram ages, long now) {
      ages.record(now - time, tick != null && tick.isLongAgo(now) ? 1 : weight(), now);
    }
  }
}
