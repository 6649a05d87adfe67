package dev.millrace.stress.differential;

import java.util.concurrent.locks.LockSupport;

/** Holds one thread until it is opened. An interrupt is noted, and does not let the thread pass. */
final class Gate {
  private volatile boolean open;
  private volatile boolean interrupted;
  private volatile Thread waiter;

  void pass() {
    waiter = Thread.currentThread();
    noteInterrupt();
    while (!open) {
      LockSupport.park(this);
      noteInterrupt();
    }
  }

  void open() {
    open = true;
    LockSupport.unpark(waiter);
  }

  boolean isOpen() {
    return open;
  }

  boolean isHolding() {
    return waiter != null && !open;
  }

  boolean sawInterrupt() {
    return interrupted;
  }

  private void noteInterrupt() {
    if (Thread.interrupted()) {
      interrupted = true;
    }
  }
}
