package dev.millrace.toolkit;

/** Keeps a core busy for a given time. */
public final class Work {
  /** A longer gap between two readings of the clock means that the thread was off its core. */
  public static final long LONGEST_STEP_NANOS = 2_000;

  private Work() {}

  /**
   * Spins until this thread has run for so long. Spinning to a deadline would count time off the
   * core as work done, and so flatter a pool that has its threads preempted.
   */
  public static void spin(long nanos) {
    long last = System.nanoTime();
    for (long left = nanos; left > 0; ) {
      long now = System.nanoTime();
      left -= Math.min(now - last, LONGEST_STEP_NANOS);
      last = now;
    }
  }
}
