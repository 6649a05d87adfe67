package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.CountingBound;
import dev.millrace.engine.bound.LoadBound;
import dev.millrace.policy.Growth;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.queue.WorkQueue;

/**
 * How one pool queues its tasks.
 *
 * @param bound holds the queue, and counts its places
 * @param growth chooses between a new thread and the queue
 * @param threadPerTask whether each task gets a new thread
 */
public record QueueConfig(Bound bound, GrowthPolicy growth, boolean threadPerTask) {
  public QueueConfig(Bound bound, GrowthPolicy growth) {
    this(bound, growth, false);
  }

  /** Returns the same with a new thread for each task. The bound must count the load. */
  public QueueConfig withThreadPerTask() {
    ((CountingBound) bound).countFinishingWorkersAsBusy();
    return new QueueConfig(bound, growth, true);
  }

  /** Asks a bound on keys or weights first, and then starts the thread that it needs. */
  public static QueueConfig offerFirst(CountingBound bound) {
    return new QueueConfig(bound, new OfferFirstPolicy(bound));
  }

  /** Starts threads beyond the core size only when the queue is full, as the JDK's pool does. */
  public static QueueConfig queueFirst(WorkQueue<Runnable> queue) {
    return new QueueConfig(new Bound(queue), new QueueFirstPolicy());
  }

  /** Sends every task through the queue. */
  public static QueueConfig queueOnly(WorkQueue<Runnable> queue) {
    return new QueueConfig(new Bound(queue), new QueueOnlyPolicy());
  }

  /** Starts a thread whenever no worker is idle. */
  public static QueueConfig byLoad(WaitingQueue<Runnable> queue, int capacity, Growth growth) {
    LoadBound bound = new LoadBound(queue, capacity);
    return new QueueConfig(bound, new LoadBasedPolicy(bound, growth));
  }
}
