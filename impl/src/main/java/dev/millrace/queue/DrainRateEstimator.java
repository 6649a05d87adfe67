package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Parking;

/**
 * Tells a consumer that has been woken how the others are doing, from how far the head has moved
 * since anyone last asked.
 *
 * <p>Threads share one without synchronizing. A lost update costs a nap or a wake-up, no more.
 */
final class DrainRateEstimator {
  enum DrainRate {
    /** Items leave very fast, and as soon as they come. */
    KEEPING_UP,
    /** Items wait, and those who were just woken for them have not come back for more. */
    STALLED,
    NORMAL
  }

  /**
   * Slower items hide what a second consumer costs, so it may as well take them. It lies between
   * the pace of {@code nested.segments} and that of {@code paced.200k}.
   */
  private static final long SLOWEST_NANOS_PER_ITEM = 1_000;

  /** So few may be just the first items of woken consumers, as in {@code blocking}. */
  private static final long FEW_ITEMS = 4;

  /** Wake-ups this close together belong to one burst: half a task of {@code blocking}. */
  private static final long BURST_NANOS = 500_000;

  static {
    requireNonNull(
        DrainRate.NORMAL); // Its first use could otherwise come on a full heap, and fail.
  }

  private final ItemStore<?> items;
  private final Parking parking;
  private long lastTime;
  private long lastProgress;
  private long progressAtSleep;

  DrainRateEstimator(ItemStore<?> items, Parking parking) {
    this.items = items;
    this.parking = parking;
  }

  /** A consumer is about to sleep, so its own work until now is no sign of others. */
  void consumerWillSleep() {
    progressAtSleep = items.progress();
  }

  DrainRate estimate() {
    long time = parking.nanoTime();
    long progress = items.progress();
    long elapsed = time - lastTime;
    long taken = progress - lastProgress;
    lastTime = time;
    lastProgress = progress;
    if (taken > FEW_ITEMS) {
      boolean fast = taken >= elapsed / SLOWEST_NANOS_PER_ITEM;
      boolean stillGoing = progress - progressAtSleep > FEW_ITEMS;
      return fast && stillGoing && items.size() <= 1 ? DrainRate.KEEPING_UP : DrainRate.NORMAL;
    }
    // One item is the caller's, and a second goes to whoever it passes its duty to.
    boolean heldUp = taken > 0 && elapsed < BURST_NANOS && items.size() > 2;
    return heldUp ? DrainRate.STALLED : DrainRate.NORMAL;
  }
}
