package dev.millrace.queue;

/**
 * Decides whether a wait starts with a spin, and for how long. A spin that pays saves a park and an
 * unpark; one that does not is wasted CPU. So each wasted spin doubles the number of waits that go
 * without, and each that pays halves it.
 *
 * <p>Threads share one without synchronizing. A lost update changes how soon they spin, no more.
 */
public final class Spinner {
  /** Wasted spins that are forgiven: one preemption should not end a run of round trips. */
  private static final int GRACE = 2;

  /** At worst one wait in 256 spins, which is how a spinner learns that the load has changed. */
  private static final int MAX_WASTED = GRACE + 8;

  private final Parking parking;
  private final long limitNanos;
  private int wasted;
  private int waitsToSkip;

  /** Makes a spinner whose spins last at most {@code limitNanos}. */
  public Spinner(Parking parking, long limitNanos) {
    this.parking = parking;
    this.limitNanos = limitNanos;
  }

  /** Whether this wait should spin. A spin ends in {@link #paid} or a false {@link #pause}. */
  public boolean isWorthTrying() {
    int skip = waitsToSkip;
    if (skip > 0) {
      waitsToSkip = skip - 1;
      return false;
    }
    return parking.maySpin();
  }

  /** Returns when a spin that starts now must end, for a caller that can wait {@code nanos}. */
  public long deadline(long nanos) {
    return parking.nanoTime() + Math.min(nanos, limitNanos);
  }

  /** Pauses between two looks. Returns false, and counts the spin as wasted, once time is up. */
  public boolean pause(long deadline) {
    if (deadline - parking.nanoTime() > 0) {
      Thread.onSpinWait();
      return true;
    }
    int level = Math.min(wasted + 1, MAX_WASTED);
    wasted = level;
    waitsToSkip = waitsToSkipAt(level);
    return false;
  }

  /** Records that the spin found what it was waiting for. */
  public void paid() {
    int level = wasted;
    if (level > 0) {
      wasted = level - 1;
      waitsToSkip = waitsToSkipAt(level - 1);
    }
  }

  private static int waitsToSkipAt(int level) {
    return (1 << Math.max(level - GRACE, 0)) - 1;
  }
}
