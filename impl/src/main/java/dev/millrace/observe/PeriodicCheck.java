package dev.millrace.observe;

import org.jspecify.annotations.Nullable;

/** Something that a pool's {@link Ticker} does again and again. No other thread calls it. */
@FunctionalInterface
public interface PeriodicCheck {
  /** Says that a check has nothing to do until the ticker is {@linkplain Ticker#wake woken}. */
  long IDLE = Long.MAX_VALUE;

  /** Makes one check, and returns the nanoseconds until the next, or {@link #IDLE}. */
  long check(long now);

  /**
   * Returns what is left to do as the pool terminates, if anything. It must not refer to the pool.
   */
  default @Nullable Runnable lastStep() {
    return null;
  }
}
