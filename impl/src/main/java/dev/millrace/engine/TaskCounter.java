package dev.millrace.engine;

import dev.millrace.queue.ProducerWaiters;
import org.jspecify.annotations.Nullable;

/**
 * Counts a pool's tasks against its capacity. Most pools count only the tasks in the queue, with a
 * {@link QueueLengthCounter}. A pool that must know whether a worker is idle also counts the
 * running tasks, with a {@link LoadCounter}.
 */
public interface TaskCounter {
  /** Returns the most tasks that may wait. */
  int capacity();

  /**
   * Returns the capacity at the start of a resize, or throws if it cannot become {@code wanted}.
   */
  default int capacityBeforeChangeTo(int wanted) {
    return capacity();
  }

  /** Changes the capacity. */
  void setCapacity(int capacity);

  /** Whether a shrink has left the pool with more tasks than it may hold. */
  boolean isOverfull();

  /** Returns where submitters can sleep until there is room, or null if they must poll. */
  @Nullable ProducerWaiters submitters();

  /** Wakes every waiting submitter. Call it after a change of phase, limits or slots. */
  default void wakeSubmitters() {
    ProducerWaiters submitters = submitters();
    if (submitters != null) {
      submitters.wakeAll();
    }
  }

  /** A worker calls this when it has finished with a task. */
  default void taskEnded(Runnable entry) {}

  /** Whoever removes an accepted task from the queue, without running it, calls this. */
  default void taskRemoved() {}

  /** The engine calls this at the start, and after each change to the limits or the slots. */
  default void threadsChanged(ThreadLimits limits, int slots) {}
}
