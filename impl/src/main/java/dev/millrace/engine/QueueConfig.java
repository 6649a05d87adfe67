package dev.millrace.engine;

import dev.millrace.policy.Growth;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.ResultListener;
import org.jspecify.annotations.Nullable;

/**
 * How one pool queues its tasks.
 *
 * @param workQueue stores them
 * @param counter counts them against the capacity
 * @param growth chooses between a new thread and the queue
 * @param admissionPolicy is asked about each task; it is the growth policy, or a policy that calls
 *     it
 */
public record QueueConfig(
    WorkQueue workQueue,
    TaskCounter counter,
    GrowthPolicy growth,
    AdmissionPolicy admissionPolicy) {

  /** Starts threads beyond the core size only when the queue is full, as the JDK's pool does. */
  public static QueueConfig queueFirst(WorkQueue workQueue) {
    return of(workQueue, new QueueLengthCounter(workQueue), new QueueFirstPolicy());
  }

  /** Sends every task through the queue. */
  public static QueueConfig queueOnly(WorkQueue workQueue) {
    return of(workQueue, new QueueLengthCounter(workQueue), new QueueOnlyPolicy());
  }

  /**
   * Starts a thread whenever no worker is idle. A task for an idle worker passes through the queue
   * too, so that there is only one way to wake a worker. Such a task must not use up the capacity,
   * so the counter enforces the capacity, and this method removes the queue's own bound.
   */
  public static QueueConfig byLoad(WaitingQueue<Runnable> queue, int capacity, Growth growth) {
    queue.setCapacity(Integer.MAX_VALUE);
    LoadCounter counter = new LoadCounter(capacity, queue.parking());
    return of(WorkQueue.of(queue), counter, new LoadBasedPolicy(counter, growth));
  }

  /** Returns the same, with a policy in front of the growth policy. */
  public QueueConfig withAdmissionPolicy(AdmissionPolicy policy) {
    return new QueueConfig(workQueue, counter, growth, policy);
  }

  private static QueueConfig of(WorkQueue workQueue, TaskCounter counter, GrowthPolicy growth) {
    return new QueueConfig(workQueue, counter, growth, growth);
  }

  /** Returns the counter if futures must tell it of their results, or else null. */
  public @Nullable ResultListener resultListener() {
    return counter instanceof ResultListener listener ? listener : null;
  }
}
