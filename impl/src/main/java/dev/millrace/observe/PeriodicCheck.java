package dev.millrace.observe;

import org.jspecify.annotations.Nullable;

/** Something that a pool's {@link Ticker} does again and again. No other thread calls it. */
@FunctionalInterface
public interface PeriodicCheck {
  /** Makes one check, and returns the nanoseconds until the next. */
  long check(long now);

  /**
   * Returns what is left to do as the pool terminates, if anything. It must not refer to the pool.
   */
  default @Nullable Runnable lastStep() {
    return null;
  }
}
