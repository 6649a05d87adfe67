package dev.millrace.task;

import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.Spinner;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the callers that wait for one pool's futures, and decides whether one more may spin. */
public final class FutureWaiters {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** A spin pays only while a worker runs the task on another core. */
  private static final int MOST_SPINNING = Math.max(1, CORES / 2);

  private final Spinner spinner;
  private final AtomicInteger spinning = new AtomicInteger();
  private final AtomicInteger parked = new AtomicInteger();

  /** Starts with no waiter. Unless {@code spins}, none will ever spin. */
  public FutureWaiters(boolean spins) {
    this.spinner = new Spinner(spins ? Parking.SYSTEM : Parking.NO_SPIN);
  }

  Spinner spinner() {
    return spinner;
  }

  /**
   * After true, the caller spins and then calls {@link #endSpin}. If many callers are parked, the
   * pool is behind, and a spin would most likely take a core from a worker. Chosen on {@code
   * roundTrip.crowded}.
   */
  boolean tryBeginSpin() {
    int seen = spinning.get();
    return seen < MOST_SPINNING
        && parked.get() < CORES
        && spinner.isWorthTrying()
        && spinning.compareAndSet(seen, seen + 1);
  }

  void endSpin() {
    spinning.decrementAndGet();
  }

  void beginPark() {
    parked.incrementAndGet();
  }

  void endPark() {
    parked.decrementAndGet();
  }
}
