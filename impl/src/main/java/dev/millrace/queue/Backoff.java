package dev.millrace.queue;

import dev.millrace.concurrent.Parking;
import java.util.function.BooleanSupplier;

/**
 * Keeps a consumer that has lost a cell away from the head, for as long as the others do better
 * without it. On very short tasks one worker beats two, because the head's cache line stays in one
 * core. Each consumer has its own back-off.
 *
 * <p>It stays away only if its own tasks are short <i>and</i> the others are fast. The second test
 * alone would not do: on many cores, enough workers move the head quickly whatever their tasks.
 */
public final class Backoff {
  /**
   * A consumer that has needed longer than this for each task never stays away. Chosen on {@code
   * throughput.200ns} and {@code nested.tree}.
   */
  static final long SHORT_TASK_NANOS = 300;

  /** About what it costs to move a cache line between cores. Chosen on {@code backlog.60k}. */
  static final long FAST_NANOS_PER_ITEM = 80;

  /** The pauses double from the first to the longest, and then become naps. */
  private static final long FIRST_PAUSE_NANOS = 300;

  private static final long LONGEST_PAUSE_NANOS = 8_000;

  private final ItemStore<?> items;
  private final ConsumerWaiters<?> consumers;
  private final Parking parking;
  private final BooleanSupplier othersAreFast = this::othersAreFast;

  private long lastTime;
  private long lastProgress;
  private long lastCompleted;

  Backoff(ItemStore<?> items, ConsumerWaiters<?> consumers, Parking parking) {
    this.items = items;
    this.consumers = consumers;
    this.parking = parking;
    this.lastTime = parking.nanoTime();
  }

  /**
   * Returns when the caller should try the queue again.
   *
   * @param completed how many tasks the caller has completed so far
   */
  public void afterLostCell(long completed) {
    if (!parking.maySpin() || !ownTasksWereShort(completed)) {
      return;
    }
    lastProgress = items.progress();
    for (long nanos = FIRST_PAUSE_NANOS; nanos <= LONGEST_PAUSE_NANOS; nanos *= 2) {
      parking.spinFor(nanos);
      if (!othersAreFast()) {
        return;
      }
    }
    if (parking.mayNap()) {
      consumers.standByWhile(othersAreFast);
    }
  }

  private boolean ownTasksWereShort(long completed) {
    long tasks = completed - lastCompleted;
    lastCompleted = completed;
    return nanosSinceLastReading() <= tasks * SHORT_TASK_NANOS;
  }

  private boolean othersAreFast() {
    long progress = items.progress();
    long taken = progress - lastProgress;
    lastProgress = progress;
    return nanosSinceLastReading() <= taken * FAST_NANOS_PER_ITEM;
  }

  private long nanosSinceLastReading() {
    long previous = lastTime;
    lastTime = parking.nanoTime();
    return lastTime - previous;
  }
}
