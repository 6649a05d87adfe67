package dev.millrace.stress.model;

/**
 * A thread's park permit, on a monitor. The checker models those exactly, and does not schedule a
 * thread that waits on one, so a lost wake-up shows as a deadlock.
 */
final class Permit {
  private boolean granted;
  private boolean waiting;
  private boolean interruptOwed;

  synchronized void grant() {
    granted = true;
    notifyAll();
  }

  synchronized boolean tryTake() {
    boolean had = granted;
    granted = false;
    return had;
  }

  /** Like a park, an interrupt ends it and stays set. */
  synchronized void take() {
    waiting = true;
    try {
      while (!granted && !Thread.currentThread().isInterrupted()) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new AssertionError("Interrupts go through this permit", e);
    }
    waiting = false;
    granted = false;
    if (interruptOwed) {
      interruptOwed = false;
      Thread.currentThread().interrupt();
    }
  }

  /**
   * The checker mishandles an interrupted {@code wait}, so a waiter interrupts itself on waking.
   */
  synchronized void interrupt(Thread owner) {
    if (waiting) {
      interruptOwed = true;
      grant();
    } else {
      owner.interrupt();
    }
  }
}
