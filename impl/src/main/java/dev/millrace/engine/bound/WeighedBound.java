package dev.millrace.engine.bound;

import dev.millrace.queue.WaitingQueue;

/**
 * The bound of a pool with a {@link WeightLimit} and no keys. It counts a task as it stores it,
 * under that limit's lock, so the load has no task that is yet to be judged.
 */
public final class WeighedBound extends LoadBound {
  public WeighedBound(WaitingQueue<Runnable> queue, int capacity, boolean growsFirst) {
    super(queue, capacity, growsFirst);
  }

  @Override
  Answer store(Runnable entry) {
    if (!tryCount()) {
      return Answer.FULL;
    }
    Answer answer = Answer.FULL;
    try {
      answer = super.store(entry);
      return answer;
    } finally {
      if (!answer.isAccepted()) {
        uncount();
      }
    }
  }

  @Override
  public void withdrawn(Runnable entry) {
    removed(entry);
  }
}
