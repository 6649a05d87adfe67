package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Parking;

/**
 * Tells a consumer that has just been woken how well the other consumers are doing. It uses how far
 * the head has moved since the last estimate.
 *
 * <p>Threads share one without synchronizing. A lost update costs at most a nap or a wake-up.
 */
final class DrainRateEstimator {
  enum DrainRate {
    /** Items leave fast and as soon as they come, or so fast that another consumer cannot help. */
    KEEPING_UP,
    /** Items wait, and those who were just woken for them have not come back for more. */
    STALLED,
    NORMAL
  }

  /**
   * If items leave more slowly than this, a second consumer costs little, so it should take them
   * too. The value lies between the rates of {@code nested.chain} and {@code paced.200k}.
   */
  private static final long SLOWEST_NANOS_PER_ITEM = 1_000;

  /**
   * Up to this many items do not show that consumers keep coming back: each may be the first item
   * of a consumer that was just woken. Chosen on {@code blocking}.
   */
  private static final long FEW_ITEMS = 4;

  /** Wake-ups this close together belong to one burst: half a task of {@code blocking}. */
  private static final long BURST_NANOS = 500_000;

  /**
   * If items leave faster than this, they are short even if every core is taking them, and waking
   * more consumers would only take cores from those that are. Chosen on {@code throughput.wide-1}.
   */
  private static final long SHORT_ITEMS_NANOS =
      Math.min(
          Backoff.FAST_NANOS_PER_ITEM,
          Backoff.SHORT_TASK_NANOS / Runtime.getRuntime().availableProcessors());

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

  /**
   * Notes that a consumer is about to sleep, so that its own work is not later credited to others.
   */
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
      boolean unneeded = elapsed <= taken * SHORT_ITEMS_NANOS || (fast && items.size() <= 1);
      return stillGoing && unneeded ? DrainRate.KEEPING_UP : DrainRate.NORMAL;
    }
    // The caller will take one item, and will wake another consumer for the second.
    boolean heldUp = taken > 0 && elapsed < BURST_NANOS && items.size() > 2;
    return heldUp ? DrainRate.STALLED : DrainRate.NORMAL;
  }
}
