package dev.millrace.engine.bound;

import dev.millrace.concurrent.PaddedCounter;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.Job;
import org.jspecify.annotations.Nullable;

/**
 * Counts every accepted task as load. The pool is full when the load equals its number of threads
 * plus its capacity.
 *
 * <p>The load is the difference of two counts that only grow. Submitters write one, and workers the
 * other. A pool that has all its threads only needs to know that it is not full, for which an old
 * count of the finished tasks will mostly do. So no cache line goes to and fro between the two
 * sides.
 */
public sealed class LoadBound extends CountingBound permits WeighedBound {
  private final PaddedCounter entered;
  private final PaddedCounter left;
  private final ProducerWaiters submitters;
  private final WaitingQueue<Runnable> queue;

  /** Written under the lock of {@code Resizer}. */
  private volatile int capacity;

  /** An earlier value of {@link #left}. Submitters race to write it. */
  private volatile long knownLeft;

  /** It enforces the capacity itself, and lifts the queue's own. */
  public LoadBound(WaitingQueue<Runnable> queue, int capacity) {
    this(queue, capacity, /* growsFirst= */ true);
  }

  LoadBound(WaitingQueue<Runnable> queue, int capacity, boolean growsFirst) {
    super(queue, growsFirst);
    queue.setCapacity(Integer.MAX_VALUE);
    this.queue = queue;
    this.entered = queue.counterForProducers();
    this.left = queue.counterForConsumers();
    left.add(0); // The first call links the handle, which would fail on a full heap.
    this.submitters = new ProducerWaiters(this::hasRoom, queue.parking());
    this.capacity = capacity;
  }

  @Override
  final long load() {
    while (true) {
      long gone = left.get();
      long load = entered.get() - gone;
      if (left.get() == gone) {
        return load;
      }
    }
  }

  /** Counts one more task, unless the pool is full. */
  public final boolean tryCount() {
    noteSubmitter();
    for (long seen = entered.get(); hasRoomAfter(seen); seen = entered.get()) {
      if (entered.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  /** It says no only after a new count of the finished tasks, so the pool was then really full. */
  private boolean hasRoomAfter(long tasks) {
    if (tasks - knownLeft < bound()) {
      return true;
    }
    long gone = left.get();
    if (gone != knownLeft) {
      knownLeft = gone;
    }
    return tasks - gone < bound();
  }

  @Override
  Answer store(Runnable entry) {
    return queue.offerWithoutSignal(entry, removersOf(entry)) ? Answer.ACCEPTED : Answer.FULL;
  }

  /** Whether the tasks that must wait, given this many workers, fit in the capacity. */
  public final boolean fits(int slots) {
    return load() - slots <= capacity;
  }

  /** Undoes {@link #tryCount}. */
  public final void uncount() {
    left.add(1);
    submitters.signal();
  }

  @Override
  public final boolean tryCountFirstTask(Job job) {
    entered.add(1);
    return true;
  }

  @Override
  final void setFinishing(Job job, boolean finishing) {
    if (finishing) {
      uncount();
    } else {
      entered.add(1);
    }
  }

  @Override
  final @Nullable Runnable ended(Job job, boolean wasFinishing, boolean polls) {
    if (!wasFinishing) {
      uncount();
    }
    return null;
  }

  @Override
  public final void removed(Runnable entry) {
    super.removed(entry);
    uncount();
  }

  @Override
  public final int threadsBehindRefusal(ThreadLimits limits) {
    return threadsBeforeQueueing(limits);
  }

  @Override
  public final int capacity() {
    return capacity;
  }

  @Override
  public final int capacityBeforeChangeTo(int wanted) {
    return capacity;
  }

  @Override
  public final void setCapacity(int capacity) {
    this.capacity = capacity;
  }

  @Override
  public final ProducerWaiters submitters() {
    return submitters;
  }

  @Override
  public final boolean isOverfull() {
    return load() > bound();
  }

  private boolean hasRoom() {
    return load() < bound();
  }

  private long bound() {
    return (long) threads() + capacity;
  }
}
