package dev.millrace.stress.model;

/**
 * What the harness keeps for each of the checker's threads. The checker is told to ignore this
 * class, so that its bookkeeping adds no schedules.
 */
final class Seats {
  private static final int COUNT = 3;

  private final Permit[] permits = {new Permit(), new Permit(), new Permit()};
  private final long[] clocks = new long[COUNT];
  private final Thread[] threads = new Thread[COUNT];

  /** Seats the calling thread, which may bring an interrupt from the schedule before. */
  void take(int seat) {
    Thread.interrupted();
    threads[seat] = Thread.currentThread();
  }

  Permit permitOf(Thread thread) {
    return permits[seatOf(thread)];
  }

  /** Moves the calling thread's own clock on, and returns its time. */
  long pass(long nanos) {
    int seat = seatOf(Thread.currentThread());
    clocks[seat] += nanos;
    return clocks[seat];
  }

  private int seatOf(Thread thread) {
    int seat = 0;
    while (threads[seat] != thread) {
      seat++;
    }
    return seat;
  }
}
