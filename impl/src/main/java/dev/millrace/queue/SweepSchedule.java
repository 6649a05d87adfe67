package dev.millrace.queue;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Decides when to unlink the sleepers that have left a list by themselves. A sweep walks the whole
 * list, so it waits until half as many have left as the last one found asleep. A wait that times
 * out then costs a constant on average, and the list stays in proportion to its sleepers.
 */
final class SweepSchedule {
  private final AtomicInteger departures = new AtomicInteger();

  /** Sweepers race to write it. Any of their counts will do. */
  private volatile int allowance;

  /**
   * Counts a sleeper that has left. If this returns true, the caller sweeps and calls {@link
   * #swept}.
   */
  boolean isDueAfterDeparture() {
    int seen = departures.incrementAndGet();
    return seen > allowance && departures.compareAndSet(seen, 0);
  }

  void swept(int stillAsleep) {
    allowance = stillAsleep / 2;
  }
}
