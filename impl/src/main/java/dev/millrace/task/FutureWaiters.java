package dev.millrace.task;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.WorkQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The callers that wait for one pool's futures. They are counted in one group for every two cores,
 * so that callers on many cores share no cache line.
 */
public final class FutureWaiters {
  private static final int GROUPS =
      Math.max(1, Runtime.getRuntime().availableProcessors() / WaiterGroup.CORES);

  private final Parking parking;

  /** Callers race to make a group. One that is replaced merely counts its own callers apart. */
  private final @Nullable WaiterGroup[] groups = new WaiterGroup[GROUPS];

  /** Users keep futures, which must not keep the queue. Null unless that has a slack. */
  private final @Nullable WeakReference<WorkQueue<?>> slackQueue;

  /** Starts with no waiter. Unless {@code spins}, none will ever spin. */
  public FutureWaiters(boolean spins, WorkQueue<?> queue) {
    this.parking = spins ? Parking.SYSTEM : Parking.NO_SPIN;
    this.slackQueue = queue.slackNanos() > 0 ? new WeakReference<>(queue) : null;
    groups[0] = WaiterGroup.create(parking); // A get must not be the one to initialize the class.
  }

  /** Returns the group of the calling thread. */
  WaiterGroup ownGroup() {
    int index = GROUPS == 1 ? 0 : (int) (Thread.currentThread().getId() % GROUPS);
    WaiterGroup group = groups[index];
    if (group == null) {
      group = WaiterGroup.create(parking);
      groups[index] = group;
    }
    return group;
  }

  /** Says that a caller is about to wait for a task that is queued. */
  void hurry() {
    WorkQueue<?> queue = slackQueue == null ? null : slackQueue.get();
    if (queue != null) {
      queue.hurry();
    }
  }
}
