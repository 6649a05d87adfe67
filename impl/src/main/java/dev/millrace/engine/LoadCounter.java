package dev.millrace.engine;

import dev.millrace.concurrent.PaddedCounter;
import dev.millrace.concurrent.Parking;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.task.QueuedTask;
import dev.millrace.task.ResultListener;
import org.jspecify.annotations.Nullable;

/**
 * Counts the pool's <i>load</i>: the tasks that it has accepted and not finished. A worker is idle,
 * or is about to be, exactly when the load is below the number of slots. The pool is full when the
 * load equals its maximum number of threads plus its capacity.
 *
 * <p>Every entry of such a pool must be a {@link QueuedTask}, which records whether it is counted.
 */
final class LoadCounter implements TaskCounter, ResultListener {
  private final PaddedCounter load = PaddedCounter.create();
  private final ProducerWaiters submitters;

  /** On a worker, the task whose result is visible while its decorators or hooks still run. */
  @SuppressWarnings("ThreadLocalUsage") // Each pool needs its own, to know only its own workers.
  private final ThreadLocal<@Nullable QueuedTask> finishing = new ThreadLocal<>();

  /** Written under the lock of {@link RunState}. */
  private volatile int maxThreads;

  /** Written under the lock of {@link Resizer}. */
  private volatile int capacity;

  LoadCounter(int capacity, Parking parking) {
    this.submitters = new ProducerWaiters(this::hasRoom, parking);
    this.capacity = capacity;
  }

  long load() {
    return load.get();
  }

  /** Counts one more task, unless the pool is full. */
  boolean tryCount() {
    // A worker that submits from a hook is not idle after all, and may wait for what it submits.
    QueuedTask own = finishing.get();
    if (own != null && own.tryRecount()) {
      load.add(1);
    }
    for (long seen = load.get(); seen < bound(); seen = load.get()) {
      if (load.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the tasks that must wait, given this many workers, fit in the capacity. */
  boolean fits(int slots) {
    return load.get() - slots <= capacity;
  }

  /**
   * Stops counting the task, if this thread is its worker. Otherwise a caller could get the result,
   * submit again, and find the worker still counted as busy.
   */
  @Override
  public void resultIsReady(QueuedTask entry) {
    if (!entry.isRunningHere()) {
      return;
    }
    try {
      finishing.set(entry);
    } catch (OutOfMemoryError heapIsFull) {
      return; // The future must still get its result. The task is uncounted when it ends.
    }
    if (entry.tryUncount()) {
      taskRemoved();
    }
  }

  @Override
  public void taskEnded(Runnable entry) {
    QueuedTask queued = (QueuedTask) entry;
    if (queued.wasEverUncounted()) {
      finishing.set(null);
    }
    if (queued.tryUncount()) {
      taskRemoved();
    }
  }

  @Override
  public void taskRemoved() {
    load.add(-1);
    submitters.signal();
  }

  /** Workers above a target that the pool itself has lowered must not use up the queue's places. */
  @Override
  public void threadsChanged(ThreadLimits limits, int slots) {
    maxThreads = Math.max(limits.allowed(), Math.min(slots, limits.max()));
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public void setCapacity(int capacity) {
    this.capacity = capacity;
  }

  @Override
  public ProducerWaiters submitters() {
    return submitters;
  }

  @Override
  public boolean isOverfull() {
    return load.get() > bound();
  }

  private boolean hasRoom() {
    return load.get() < bound();
  }

  private long bound() {
    return (long) maxThreads + capacity;
  }
}
