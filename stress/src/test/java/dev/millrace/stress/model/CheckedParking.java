package dev.millrace.stress.model;

import dev.millrace.concurrent.Parking;

/**
 * Parks on a {@link Permit}. The checker lets the real {@code park} return for no reason, which
 * hides a lost wake-up.
 */
public final class CheckedParking implements Parking {
  /** A time-out that strikes at whatever moment the checker chooses. Longer ones never do. */
  static final long BRIEF_NANOS = 1_000_000;

  /** Each reading of the clock takes this long, so that a search has time for one look. */
  private static final long TICK_NANOS = 12_000;

  private final ThreadSlots slots;
  private final boolean spins;
  private long longestTimeOut = BRIEF_NANOS;

  /** Parks the threads of a race, which may spin first if {@code spins}. */
  public CheckedParking(Race race, boolean spins) {
    this(race.slots, spins);
  }

  private CheckedParking(ThreadSlots slots, boolean spins) {
    this.slots = slots;
    this.spins = spins;
  }

  /** For calls that never wait. */
  public static Parking unused() {
    return new CheckedParking(new ThreadSlots(), false);
  }

  /** Lets every time-out strike, however long. Call it before the race. */
  void letAllTimeOutsStrike() {
    longestTimeOut = Long.MAX_VALUE;
  }

  /** Interrupts a thread, and ends its park as an interrupt would. */
  void interrupt(Thread thread) {
    slots.permitOf(thread).interrupt(thread);
  }

  @Override
  public void park(Object blocker) {
    slots.permitOf(Thread.currentThread()).take();
  }

  @Override
  public void parkNanos(Object blocker, long nanos) {
    if (nanos > longestTimeOut) {
      park(blocker);
    } else if (!slots.permitOf(Thread.currentThread()).tryTake()) {
      slots.pass(nanos);
    }
  }

  @Override
  public void unpark(Thread thread) {
    slots.permitOf(thread).grant();
  }

  @Override
  public long nanoTime() {
    return slots.pass(TICK_NANOS);
  }

  @Override
  public boolean maySpin() {
    return spins;
  }

  @Override
  public boolean mayNap() {
    return true;
  }

  @Override
  public void spinFor(long nanos) {}
}
