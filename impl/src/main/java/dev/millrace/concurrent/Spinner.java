package dev.millrace.concurrent;

/**
 * Decides whether a wait starts with a spin. A spin that pays saves a park and an unpark; one that
 * does not is wasted CPU. So waits keep spinning while it pays, and each wasted spin is followed by
 * a run of waits without, which doubles with every waste and halves with every gain.
 *
 * <p>Threads share one without synchronizing. A lost update changes how soon they spin, no more.
 */
public final class Spinner {
  /**
   * Wasted spins that are forgiven, since long gaps come by chance. Chosen on {@code paced.200k}.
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

  /** Makes a spinner that expects spinning to pay. */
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
   * Pauses between two looks. Returns false, and counts the spin as wasted, once it has lasted
   * {@code nanos}.
   */
  public boolean pause(long start, long nanos) {
    if (parking.nanoTime() - start < nanos) {
      // Not a yield: a busy thread could keep the core for a time slice, and nobody else is woken.
      Thread.onSpinWait();
      return true;
    }
    int level = Math.min(wasted + 1, MAX_WASTED);
    wasted = level;
    waitsToSkip = (1 << Math.max(level - FORGIVEN_SPINS, 0)) - 1;
    return false;
  }

  /** Records that the spin found what it was waiting for. */
  public void succeeded() {
    int level = wasted;
    if (level > 0) {
      wasted = level - 1;
    }
  }
}
