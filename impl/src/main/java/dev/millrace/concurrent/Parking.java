package dev.millrace.concurrent;

/** All that waiting needs from the platform, so that a model checker can stand in for it. */
public interface Parking {
  /** The real threads and the real clock. */
  Parking SYSTEM = new SystemParking(/* spins= */ true);

  /** The same, for threads that must neither spin nor nap. */
  Parking NO_SPIN = new SystemParking(/* spins= */ false);

  /** Blocks until an unpark or an interrupt, or for no reason. */
  void park(Object blocker);

  /** Like {@link #park}, for at most {@code nanos}. */
  void parkNanos(Object blocker, long nanos);

  /** Ends the thread's present park, or else its next one. */
  void unpark(Thread thread);

  /** Reads a clock that never goes back. Only differences have meaning. */
  long nanoTime();

  /** Whether the calling thread can spin without keeping out the thread that it waits for. */
  boolean maySpin();

  /** Whether a timed park of some microseconds is worth it, and will end about on time. */
  boolean mayNap();

  /** Spins for {@code nanos}, or not at all where {@link #maySpin} says no. */
  void spinFor(long nanos);
}
