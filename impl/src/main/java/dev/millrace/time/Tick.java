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
 *
 * <p>Ages count from the end. So a late ticker can delay an expiry or an interrupt, and never bring
 * one forward. The tasks of a tick in which the JVM pauses are taken to have come after the pause.
 */
public final class Tick extends Stamp {
  private static final long OPEN = Long.MAX_VALUE;

  /** An age of so many ticks is known to within the 3% of a histogram's bucket. */
  private static final int TICKS_FOR_CLOSE_AGE = 16;

  final long start;

  /** Written once, by whoever has replaced this tick. */
  private volatile long length = OPEN;

  Tick(long start) {
    this.start = start;
  }

  void end(long now) {
    length = now - start;
  }

  @Override
  public long earliest() {
    return start;
  }

  /** Returns the time since its end, which is 0 while it is open. */
  @Override
  public long ageAt(long now) {
    return Math.max(0, Math.max(0, now - start) - length);
  }

  @Override
  int weight() {
    return 0;
  }

  @Override
  void recordAge(Histogram ages, long now) {
    if (isLongAgo(now)) {
      ages.record(ageAt(now) + length / 2, 1, now);
    } else {
      ages.record(0, 0, now);
    }
  }

  boolean isLongAgo(long now) {
    return ageAt(now) / TICKS_FOR_CLOSE_AGE > length;
  }
}
