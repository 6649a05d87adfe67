package dev.millrace.stress.queue;

import dev.millrace.concurrent.Parking;

/**
 * Shows a lost wake-up as a result instead of a hang. A park lasts until the other actor is done;
 * if that actor has not unparked it by then, nobody would, and the clock jumps past the time-out.
 */
final class WakeUpDetector implements Parking {
  private volatile boolean wakerDone;
  private volatile boolean permit;
  private boolean parked;
  private boolean lost;

  void wakerDone() {
    wakerDone = true;
  }

  String verdict() {
    if (lost) {
      return "lost";
    }
    return parked ? "woken" : "awake";
  }

  @Override
  public void park(Object blocker) {
    throw new AssertionError("Only a timed wait can end without a wake-up");
  }

  @Override
  public void parkNanos(Object blocker, long nanos) {
    parked = true;
    while (!wakerDone) {
      Thread.onSpinWait();
    }
    lost = !permit;
  }

  @Override
  public void unpark(Thread thread) {
    permit = true;
  }

  @Override
  public long nanoTime() {
    return lost ? Long.MAX_VALUE : 0;
  }

  @Override
  public boolean maySpin() {
    return false;
  }

  @Override
  public boolean mayNap() {
    return false;
  }

  @Override
  public void spinFor(long nanos) {}
}
