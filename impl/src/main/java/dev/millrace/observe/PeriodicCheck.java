package dev.millrace.observe;

/** Something that a pool's {@link Watcher} does again and again. No other thread calls it. */
@FunctionalInterface
public interface PeriodicCheck {
  /** Makes one check, and returns the nanoseconds until the next. */
  long check(long now);
}
