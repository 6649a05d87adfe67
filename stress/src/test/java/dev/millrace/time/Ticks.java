package dev.millrace.time;

/** Starts a coarse clock without the chance on which a submitter's look depends. */
public final class Ticks {
  private Ticks() {}

  /** The clock's traffic must be heavy. */
  public static void start(CoarseClock clock) {
    clock.startIfBusy(clock.now());
  }
}
