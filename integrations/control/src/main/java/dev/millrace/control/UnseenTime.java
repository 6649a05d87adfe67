package dev.millrace.control;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The long gaps between one pool's readings. The JVM most likely stood still in them, so they do
 * not count towards an alarm. Its {@link PoolWatch} guards it.
 */
final class UnseenTime {
  /** Readings come once a second. */
  private static final long LONGEST_STEP_NANOS = SECONDS.toNanos(2);

  /** So a pool that is always slow to read has its alarms delayed only so many times. */
  private static final int MOST_GAPS = 4;

  private record Gap(long start, long end) {}

  private final Deque<Gap> gaps = new ArrayDeque<>();

  /** Takes the times of two readings in a row. */
  void step(long from, long to) {
    if (to - from > LONGEST_STEP_NANOS) {
      gaps.addLast(new Gap(from, to));
      if (gaps.size() > MOST_GAPS) {
        gaps.removeFirst();
      }
    }
  }

  /** Returns how much of the time up to the latest reading was seen. */
  long seenOf(long nanos, long now) {
    return nanos
        - gaps.stream()
            .mapToLong(gap -> Math.max(0, Math.min(nanos, now - gap.start) - (now - gap.end)))
            .sum();
  }
}
