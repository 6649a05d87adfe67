package dev.millrace.queue;

import java.util.concurrent.BlockingQueue;

/**
 * Finds the capacity of a user's queue. A queue reveals it only as its size plus its remaining
 * capacity, and traffic may change one of those between the two readings. So a new sum is accepted
 * only after both have stayed the same for several readings. Every call checks the sum again, so a
 * queue that is resized is followed too.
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

  /** Found on first use, since a queue may not support these calls. Any thread may write it. */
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
      known = sum; // This estimate must do until the traffic pauses.
    }
    return known;
  }
}
