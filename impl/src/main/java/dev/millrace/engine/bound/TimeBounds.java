package dev.millrace.engine.bound;

import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pool's bounds in time, in nanoseconds. Each is {@link #OFF} unless the user has set it.
 *
 * @param shedLoad the longest wait in a burst, in a pool that sheds load
 * @param predictedWait the longest predicted wait with which a task is accepted
 * @param expiry the longest wait after which a task is still run
 * @param run the longest run before a task is interrupted
 */
public record TimeBounds(long shedLoad, long predictedWait, long expiry, long run) {
  /** A bound that no time passes. */
  public static final long OFF = Long.MAX_VALUE;

  public static final TimeBounds NONE = new TimeBounds(OFF, OFF, OFF, OFF);

  /** Returns the bounds among these limits. */
  public static TimeBounds of(PoolLimits limits) {
    return new TimeBounds(
        nanosOf(limits.shedLoad()),
        nanosOf(limits.rejectIfWaitExceeds()),
        nanosOf(limits.expireAfter()),
        nanosOf(limits.interruptAfter()));
  }

  /** Whether any bound is on. */
  public boolean isAnyOn() {
    return boundsWaiting() || run != OFF;
  }

  /** Whether a bound on the time in the queue is on. */
  public boolean boundsWaiting() {
    return longestWait() != OFF || expiry != OFF;
  }

  /** Returns the longest predicted wait with which a task is ever accepted. */
  public long longestWait() {
    return Math.min(shedLoad, predictedWait);
  }

  /**
   * Whether a task could pass a bound only because of a slack, and one more behind a blocked task.
   */
  public boolean leaveNoRoomFor(long slack) {
    return Math.min(longestWait(), expiry) <= 2 * slack;
  }

  /** Returns the limits with these bounds. */
  public PoolLimits addTo(PoolLimits limits) {
    return !isAnyOn()
        ? limits
        : limits
            .withShedLoad(timeOf(shedLoad))
            .withRejectIfWaitExceeds(timeOf(predictedWait))
            .withExpireAfter(timeOf(expiry))
            .withInterruptAfter(timeOf(run));
  }

  private static long nanosOf(Optional<Duration> bound) {
    return bound.isPresent() ? Math.min(bound.get().toNanos(), OFF - 1) : OFF;
  }

  private static @Nullable Duration timeOf(long nanos) {
    return nanos == OFF ? null : Duration.ofNanos(nanos);
  }
}
