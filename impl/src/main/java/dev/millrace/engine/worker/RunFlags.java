package dev.millrace.engine.worker;

import dev.millrace.concurrent.Padding;
import dev.millrace.engine.bound.ThreadLimits;

/**
 * All that a task on the flat path needs to know of the {@link RunState}: one flag for submitters
 * and one for workers. They sum up the phase, the limits and the number of slots.
 *
 * <p>{@code RunState} clears both, under its lock, before it changes any of those, and sets them
 * again afterwards. So a flag that is read as true was right at the instant of that read. False
 * means nothing, and sends the reader to the run state itself.
 *
 * <p>{@code shutdownNow} clears {@link #mayTake} before it interrupts. So a worker that has cleared
 * that interrupt reads false, and then reads the phase.
 */
public abstract class RunFlags extends Padding {
  /** The pool is running, and has all the threads that it needs before it may queue a task. */
  public volatile boolean mayQueue;

  /** The pool has not stopped, and has no more workers than its maximum. */
  volatile boolean mayTake;

  private RunFlags() {}

  static RunFlags create() {
    return new Padded();
  }

  final void clear() {
    mayQueue = false;
    mayTake = false;
  }

  final void setFrom(Phase phase, ThreadLimits limits, int slots, int threadsBeforeQueueing) {
    mayQueue = phase == Phase.RUNNING && slots >= threadsBeforeQueueing;
    mayTake = !phase.isStopped() && slots <= limits.allowed();
  }

  @SuppressWarnings("unused")
  private static final class Padded extends RunFlags {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;
  }
}
