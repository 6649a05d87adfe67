package dev.millrace.queue;

/** Starts a race at the point where a back-off has decided to nap, which needs a fast clock. */
public final class Standby {
  private Standby() {}

  /** Naps once and takes nothing, as a worker does that retires after its back-off. */
  public static void napOnce(WaitingQueue<?> queue) {
    queue.directProducer().consumers().standByWhile(() -> false);
  }
}
