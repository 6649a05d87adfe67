package dev.millrace.concurrent;

/**
 * Decides whether a wait starts with a spin. A spin that succeeds saves a park and an unpark, and
 * one that fails wastes CPU. After a failed spin, a number of waits skip spinning. That number
 * doubles with each further failure, and halves with each success.
 *
 * <p>Threads share one without synchronizing. A lost update only changes how soon they spin.
 */
public final class Spinner {
  /**
   * So many spins may fail before any is skipped, since long gaps come by chance. Chosen on {@code
   * paced.200k}.
   */
  private static final int FORGIVEN_SPINS = 5;

  /**
   * At worst one wait in 256 spins, which is how a spinner learns that the load has changed. One in
   * 16 did no better on {@code paced.200k} or {@code roundTrip}.
   */
  private static final int MAX_WASTED = FORGIVEN_SPINS + 8;

  private final Parking parking;
  private int wasted;
  private int waitsToSkip;

  /** Makes a spinner that expects spinning to succeed. */
  public Spinner(Parking parking) {
    this.parking = parking;
  }

  /** Whether this wait should spin. A spin ends in {@link #succeeded} or a false {@link #pause}. */
  public boolean isWorthTrying() {
    int skip = waitsToSkip;
    if (skip > 0) {
      waitsToSkip = skip - 1;
      return false;
    }
    return parking.maySpin();
  }

  /**
   * Pauses between two checks. Once the spin has lasted {@code nanos}, this counts it as failed and
   * returns false.
   */
  public boolean pause(long start, long nanos) {
    if (parking.nanoTime() - start < nanos) {
      // A yield could lose the core for a whole time slice, during which producers wake nobody.
      Thread.onSpinWait();
      return true;
    }
    int level = Math.min(wasted + 1, MAX_WASTED);
    wasted = level;
    waitsToSkip = (1 << Math.max(level - FORGIVEN_SPINS, 0)) - 1;
    return false;
  }

  /** Makes the next wait of any thread go without a spin. */
  public void skipNext() {
    waitsToSkip = Math.max(waitsToSkip, 1);
  }

  /** Records that the spin found what it was waiting for. */
  public void succeeded() {
    int level = wasted;
    if (level > 0) {
      wasted = level - 1;
    }
  }
}
