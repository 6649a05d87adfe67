package dev.millrace.engine;

import org.jspecify.annotations.Nullable;

/**
 * Decides whether a pool accepts a task. Every pool has a {@link GrowthPolicy}, which is an
 * admission policy that refuses a task only when the pool is full or has shut down.
 *
 * <p>To refuse tasks for another reason, write a policy that makes its own check and then calls the
 * growth policy, and put it in the pool's {@link QueueConfig}. It then works over every queue.
 */
@FunctionalInterface
public interface AdmissionPolicy {
  /**
   * Gives a task to a new thread or to the queue. Many submitters may call this at once, with no
   * lock held, and one may call it again for a task that was refused.
   *
   * @return true if the task was accepted; after false or an exception, it will not run
   */
  boolean admit(Runnable task, AdmissionSteps steps);

  /**
   * Returns why the calling thread's last task was refused, or null if the pool was simply full.
   */
  default @Nullable String lastRefusal() {
    return null;
  }

  /**
   * Whether the task would pass this policy's own check, if so many of the tasks ahead of it were
   * dropped. It says nothing about the capacity.
   */
  default boolean wouldPassWithout(int tasksAhead, Runnable task, AdmissionSteps steps) {
    return true;
  }
}
