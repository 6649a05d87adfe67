package dev.millrace.time;

/**
 * One step of a {@link CoarseClock}. Whoever found this tick to be the present one did so between
 * its start and its end, however late the ticker was:
 *
 * <pre>
 *   reader                  whoever ends the tick
 *   finds this tick
 *                           replaces it
 *                           reads the real clock, and writes that as its end
 * </pre>
 */
public final class Tick {
  private static final long OPEN = Long.MAX_VALUE;

  final long start;

  /** Written once, by whoever has replaced this tick. */
  private volatile long length = OPEN;

  Tick(long start) {
    this.start = start;
  }

  void end(long now) {
    length = now - start;
  }

  /** Returns a very long time while it is open. */
  long length() {
    return length;
  }

  /** Returns the time since its end, which is 0 while it is open. */
  long sinceEnd(long now) {
    return Math.max(0, Math.max(0, now - start) - length);
  }
}
