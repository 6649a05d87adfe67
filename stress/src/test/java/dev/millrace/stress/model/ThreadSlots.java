package dev.millrace.stress.model;

/**
 * What the harness keeps for each of the checker's threads. The checker is told to ignore this
 * class, so that its bookkeeping adds no schedules.
 */
final class ThreadSlots {
  private static final int COUNT = 3;

  private final Permit[] permits = {new Permit(), new Permit(), new Permit()};
  private final long[] clocks = new long[COUNT];
  private final Thread[] threads = new Thread[COUNT];

  /** Gives the calling thread a slot, and clears any interrupt left from the previous schedule. */
  void take(int slot) {
    Thread.interrupted();
    threads[slot] = Thread.currentThread();
  }

  Permit permitOf(Thread thread) {
    return permits[slotOf(thread)];
  }

  /** Moves the calling thread's own clock on, and returns its time. */
  long pass(long nanos) {
    int slot = slotOf(Thread.currentThread());
    clocks[slot] += nanos;
    return clocks[slot];
  }

  private int slotOf(Thread thread) {
    int slot = 0;
    while (threads[slot] != thread) {
      slot++;
    }
    return slot;
  }
}
