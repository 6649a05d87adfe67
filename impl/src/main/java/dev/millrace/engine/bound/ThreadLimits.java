package dev.millrace.engine.bound;

import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.function.IntUnaryOperator;

/**
 * How many threads a pool keeps, and for how long. They are one immutable value, so that no reader
 * sees half of a change.
 *
 * @param core the threads that start before anything is queued
 * @param max the most threads there may be
 * @param keepAliveNanos how long a thread that may expire waits for a task
 * @param coreTimesOut whether core threads expire too
 * @param target the most threads that a pool which sizes itself wants; see {@link #allowed}
 */
public record ThreadLimits(
    int core, int max, long keepAliveNanos, boolean coreTimesOut, int target) {
  /** Checks the limits against each other. */
  public ThreadLimits {
    if (core < 0) {
      throw new IllegalArgumentException("corePoolSize must not be negative, but is " + core);
    }
    if (max < 1) {
      throw new IllegalArgumentException("maximumPoolSize must be at least 1, but is " + max);
    }
    if (max < core) {
      throw new IllegalArgumentException(
          "maximumPoolSize (" + max + ") must not be below corePoolSize (" + core + ")");
    }
    if (keepAliveNanos < 0) {
      throw new IllegalArgumentException("keepAliveTime must not be negative");
    }
    if (keepAliveNanos == 0 && coreTimesOut) {
      throw new IllegalArgumentException("keepAliveTime must be above 0 if core threads time out");
    }
  }

  /** Makes the limits of a pool that does not size itself. */
  public ThreadLimits(int core, int max, long keepAliveNanos, boolean coreTimesOut) {
    this(core, max, keepAliveNanos, coreTimesOut, Integer.MAX_VALUE);
  }

  /** Returns the most threads there may be at present: the target, within the user's bounds. */
  public int allowed() {
    return Math.min(max, Math.max(core, target));
  }

  /** Returns these limits with another target, which is at least 1. */
  public ThreadLimits withTarget(int value) {
    return new ThreadLimits(core, max, keepAliveNanos, coreTimesOut, value);
  }

  /** Returns these limits with another core size. */
  public ThreadLimits withCore(int value) {
    return new ThreadLimits(value, max, keepAliveNanos, coreTimesOut, target);
  }

  /** Returns these limits with another maximum. */
  public ThreadLimits withMax(int value) {
    return new ThreadLimits(core, value, keepAliveNanos, coreTimesOut, target);
  }

  /** Returns these limits with another keep-alive time. */
  public ThreadLimits withKeepAliveNanos(long value) {
    return new ThreadLimits(core, max, value, coreTimesOut, target);
  }

  /** Returns these limits with core time-out on or off. */
  public ThreadLimits withCoreTimesOut(boolean value) {
    return new ThreadLimits(core, max, keepAliveNanos, value, target);
  }

  /** Returns these limits with the sizes and the keep-alive time of a resize. */
  public ThreadLimits with(PoolLimits wanted, IntUnaryOperator newMax) {
    return new ThreadLimits(
        wanted.coreThreads(),
        newMax.applyAsInt(max),
        wanted.keepAlive().toNanos(),
        coreTimesOut,
        target);
  }

  /** Returns these limits as users see them, together with the queue's capacity. */
  public PoolLimits withCapacity(int capacity) {
    return PoolLimits.of(core, max, capacity, Duration.ofNanos(keepAliveNanos));
  }

  /** The threads that stay however long they are idle. */
  public int permanent() {
    return coreTimesOut ? 0 : core;
  }

  /**
   * Whether a worker that began to wait under the {@code old} limits may now have to leave sooner.
   * If not, waiting workers should not be woken, since that restarts their keep-alive time.
   */
  public boolean mayRetireWorkersSooner(ThreadLimits old, int workers) {
    return workers > allowed()
        || (workers > permanent() && permanent() < old.permanent())
        || keepAliveNanos < old.keepAliveNanos;
  }
}
