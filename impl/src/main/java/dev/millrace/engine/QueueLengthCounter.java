package dev.millrace.engine;

import dev.millrace.queue.ProducerWaiters;
import org.jspecify.annotations.Nullable;

/** Counts only the queued tasks. The queue does that itself, so a task pays nothing for it. */
final class QueueLengthCounter implements TaskCounter {
  private final WorkQueue workQueue;

  QueueLengthCounter(WorkQueue workQueue) {
    this.workQueue = workQueue;
  }

  @Override
  public int capacity() {
    return workQueue.capacity();
  }

  @Override
  public int capacityBeforeChangeTo(int wanted) {
    return workQueue.capacityBeforeChangeTo(wanted);
  }

  @Override
  public void setCapacity(int capacity) {
    workQueue.setCapacity(capacity);
  }

  @Override
  public boolean isOverfull() {
    return workQueue.isOverfull();
  }

  @Override
  public @Nullable ProducerWaiters submitters() {
    return workQueue.submitters();
  }
}
