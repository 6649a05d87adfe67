package dev.millrace.engine;

import java.util.concurrent.BlockingQueue;

/**
 * The bound of a user's queue. A queue tells it only in two parts, its size and its remaining
 * capacity, and traffic may change one between the readings. So a new sum is believed only once
 * both parts have held still, and every call checks it again, which also follows a queue that is
 * resized.
 */
final class ForeignCapacity {
  private static final int UNKNOWN = -1;

  /**
   * Two are too few: a take, an offer and a take between the readings give one wrong pair twice.
   */
  private static final int EQUAL_READINGS = 8;

  /** Bounds the time that a call takes while traffic never pauses. */
  private static final int MOST_READINGS = 1_000;

  private final BlockingQueue<?> queue;

  /** Found on first use, since a queue need not support the question. Any thread may write it. */
  private volatile int known = UNKNOWN;

  ForeignCapacity(BlockingQueue<?> queue) {
    this.queue = queue;
  }

  /** Returns what {@link #read} last found, or -1. */
  int lastRead() {
    return known;
  }

  int read() {
    int size = UNKNOWN;
    int sum = UNKNOWN;
    int equal = 0;
    for (int readings = 0; readings < MOST_READINGS; readings++) {
      int newSize = queue.size();
      int remaining = Math.max(0, queue.remainingCapacity());
      int newSum = (int) Math.min((long) newSize + remaining, Integer.MAX_VALUE);
      equal = newSize == size && newSum == sum ? equal + 1 : 1;
      size = newSize;
      sum = newSum;
      if (sum == known) {
        return sum;
      }
      if (equal == EQUAL_READINGS || remaining == Integer.MAX_VALUE) {
        known = sum;
        return sum;
      }
    }
    if (known == UNKNOWN) {
      known = sum; // The best there is, until the traffic pauses.
    }
    return known;
  }
}
