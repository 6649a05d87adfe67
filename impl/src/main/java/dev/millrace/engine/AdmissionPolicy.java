package dev.millrace.engine;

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
}
