package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/** Tells a {@link SizeController} when no task has ended for too long, though tasks wait. */
final class StallTimer {
  /** No shorter time is a stall, and no younger task is hung. */
  static final long STALL_NANOS = MILLISECONDS.toNanos(150);

  /** A large pool waits longer, since its own threads may be what has slowed a dependency down. */
  private static final long STALL_NANOS_PER_THREAD = MILLISECONDS.toNanos(25);

  private static final int RUNS_TO_STALL = 3;
  private static final int RUNS_TO_HANG = 6;

  private long usualRunNanos;
  private long stalledNanos;

  /** Returns the age from which a task counts as hung. */
  static long hungFrom(long averageRun) {
    return Math.max(STALL_NANOS, RUNS_TO_HANG * averageRun);
  }

  /** Learns how long tasks take, whether they succeed or time out. */
  void learn(ThroughputWindow measured, int hung) {
    usualRunNanos = Math.max(1, measured.size - hung) * measured.nanos() / measured.ended();
  }

  void reset() {
    stalledNanos = 0;
  }

  /**
   * Adds the time between two samples, and returns whether the pool has now stalled.
   *
   * @param shrinking whether the size has just been lowered. If hung workers then fill it, the
   *     stall is the controller's own doing, and it must not wait long
   */
  boolean add(long elapsed, long ended, SizeSample now, boolean shrinking) {
    // A sample that comes late is one long step, which must not pass for a stall.
    stalledNanos = ended > 0 ? 0 : stalledNanos + Math.min(elapsed, STALL_NANOS / 4);
    long patience =
        shrinking && now.hung() >= now.size()
            ? STALL_NANOS
            : Math.max(
                STALL_NANOS + now.size() * STALL_NANOS_PER_THREAD, RUNS_TO_STALL * usualRunNanos);
    if (stalledNanos < patience) {
      return false;
    }
    reset();
    return true;
  }
}
