package dev.millrace.adapt;

/**
 * The highest priority that an overloaded pool sheds. It rises to the priority of any task that is
 * refused, and falls once only less urgent ones are. Any thread may read it, and the lock of its
 * {@link Shedder} guards the rest.
 */
final class ShedLevel {
  /** It is below every priority, and means that there is no overload. */
  static final long NONE = Long.MIN_VALUE;

  private volatile long level = NONE;
  private long setAt;

  /** The most urgent refusal since it was set. */
  private long highestRefused = NONE;

  /** The highest that it has been in this overload. */
  private long peak = NONE;

  long get() {
    return level;
  }

  void set(long now, long priority) {
    level = priority;
    setAt = now;
    highestRefused = NONE;
    peak = priority == NONE ? NONE : Math.max(peak, priority);
  }

  /** Hears of a refusal. The level falls if none at it has come within {@code patience}. */
  void refused(long now, int priority, long patience) {
    highestRefused = Math.max(highestRefused, priority);
    if (priority >= level || now - setAt > patience) {
      set(now, highestRefused);
    }
  }

  /** Undoes the falls of this overload. */
  void returnToPeak(long now) {
    if (level < peak) {
      set(now, peak);
    }
  }
}
