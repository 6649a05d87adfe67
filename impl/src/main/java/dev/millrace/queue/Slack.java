package dev.millrace.queue;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.SystemParking;
import org.jspecify.annotations.Nullable;

/**
 * Lets consumers nap where they would sleep, while producers wake nobody. A <i>napper</i> is a
 * sleeper that has set an alarm, and has promised to check the queue after it ends its nap.
 *
 * <p>There are up to two, whose alarms are one slack apart. So they wake in turn, and while one
 * runs tasks that may block, the other's alarm is already set. A nap begins only on an empty queue,
 * so once both have passed, producers and consumers wake sleepers as usual.
 *
 * <pre>
 *   producer                 napper
 *   fills a cell             clears the flag, unless the other's nap goes on
 *   reads the flag           reads the head
 * </pre>
 *
 * <p>The naps end at once when the queue is half full, or when a caller waits for a queued task.
 */
final class Slack {
  /** A nap costs more than a wake-up, since it also sets a timer. Chosen on {@code paced}. */
  private static final double ITEMS_TO_PAY_FOR_A_NAP = 2;

  /** Naps begin when so many more items have come. Chosen so that {@code paced.5k} has none. */
  private static final double CREDIT_TO_BEGIN = 10;

  /** So an idle queue naps at most ten times. */
  private static final double MOST_CREDIT = 2 * CREDIT_TO_BEGIN;

  final long nanos;

  private final ItemStore<?> items;
  private final Parking parking;

  // These two are written under the lock.
  private volatile boolean napping;

  /** When so many items have been accepted, the queue is half full. */
  private volatile long acceptedAtHalfFull;

  @GuardedBy("this")
  private @Nullable Sleeper earlier;

  @GuardedBy("this")
  private @Nullable Sleeper later;

  @GuardedBy("this")
  private long lastAlarm;

  /** The items that have come, less those that naps would have needed in that time. */
  @GuardedBy("this")
  private double credit;

  @GuardedBy("this")
  private boolean paying;

  @GuardedBy("this")
  private long countedAt;

  @GuardedBy("this")
  private long counted;

  Slack(long nanos, ItemStore<?> items, Parking parking) {
    this.nanos = nanos;
    this.items = items;
    this.parking = parking;
  }

  /** Whether an item that has been queued can be left to a napper. */
  boolean coversItems() {
    if (!napping) {
      return false;
    }
    if (items.accepted() < acceptedAtHalfFull) {
      return true;
    }
    endNaps(); // Otherwise the pool could refuse a task while its workers nap.
    return false;
  }

  /** Whether items have lately come so often that naps cost less than wake-ups. */
  synchronized boolean isPaying() {
    long now = parking.nanoTime();
    long accepted = items.accepted();
    double needed = ITEMS_TO_PAY_FOR_A_NAP * Math.max(0, now - countedAt) / nanos;
    credit = Math.max(0, Math.min(MOST_CREDIT, credit + (accepted - counted) - needed));
    countedAt = now;
    counted = accepted;
    paying = paying ? credit > 0 : credit >= CREDIT_TO_BEGIN;
    return paying;
  }

  /**
   * Makes a registered sleeper a napper, and returns the length of its nap. After that it must call
   * {@link #endNap}. Returns 0 if it is to sleep as usual.
   */
  synchronized long tryBeginNap(Sleeper sleeper) {
    if (later != null || !isPaying() || items.hasItems()) {
      return 0;
    }
    // Alarms keep their rhythm, so that the lateness of each does not add to the wait.
    long now = countedAt;
    boolean inRhythm = now - lastAlarm < nanos && (earlier != null || now - lastAlarm >= 0);
    lastAlarm = inRhythm ? lastAlarm + nanos : now + nanos - SystemParking.LATENESS_NANOS;
    if (earlier == null) {
      earlier = sleeper;
    } else {
      later = sleeper;
    }
    acceptedAtHalfFull = counted + Math.max(1, items.capacity() / 2);
    napping = true;
    return Math.max(1, Math.min(2 * nanos, lastAlarm - now));
  }

  /**
   * Ends a nap. The caller must then check the queue.
   *
   * @param full whether it has lasted until its alarm. If not, the other alarm is too far off
   */
  synchronized void endNap(Sleeper sleeper, boolean full) {
    if (sleeper == earlier && full) {
      earlier = later;
      later = null;
      napping = earlier != null;
    } else if (sleeper == earlier || sleeper == later) {
      endNaps();
    }
  }

  /** Makes the nappers ordinary sleepers. The caller must then wake one, if there are items. */
  synchronized void endNaps() {
    earlier = null;
    later = null;
    napping = false;
  }

  /** Does the same for a caller that waits for an item. Such callers gain nothing from naps. */
  synchronized void hurry() {
    endNaps();
    credit = 0;
    paying = false;
  }
}
