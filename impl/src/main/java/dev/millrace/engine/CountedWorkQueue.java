package dev.millrace.engine;

import dev.millrace.policy.Growth;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.QueuedTask;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A backlog that counts the pool's <i>load</i>: the tasks that it has accepted and not finished.
 * That tells what the queue cannot. A worker is idle, or is about to be, exactly when the load is
 * below the number of slots; and the pool is full when the load is its maximum plus its capacity.
 *
 * <p>A task for an idle worker passes through the queue too, so that there is one way to wake a
 * worker. It must not use up the capacity on its way, so the queue itself has no bound.
 */
public final class CountedWorkQueue extends OwnWorkQueue {
  private final AtomicLong load = new AtomicLong();
  private final ProducerWaiters submitters;
  private final Growth growth;

  /** On a worker, the task whose result is out while its decorators or hooks still run. */
  @SuppressWarnings("ThreadLocalUsage") // To every other pool, that worker is an outsider.
  private final ThreadLocal<@Nullable QueuedTask> finishing = new ThreadLocal<>();

  /** The pool's maximum. Written under the lock of {@link RunState}. */
  private volatile int maxThreads;

  /** Written by one resize at a time. */
  private volatile int capacity;

  /** Takes over an empty queue. Its entries must all be {@link QueuedTask}s. */
  public CountedWorkQueue(WaitingQueue<Runnable> queue, int capacity, Growth growth) {
    super(queue);
    queue.setCapacity(Integer.MAX_VALUE);
    this.submitters = new ProducerWaiters(this::hasRoom, queue.parking());
    this.capacity = capacity;
    this.growth = growth;
  }

  /**
   * Stops counting a task that is about to publish its result, if this thread is its worker.
   * Otherwise whoever waits for that result could submit again, and find the worker still busy.
   */
  public void resultIsReady(QueuedTask entry) {
    if (!entry.isRunningHere()) {
      return;
    }
    try {
      finishing.set(entry);
    } catch (OutOfMemoryError heapIsFull) {
      return; // The result matters more.
    }
    if (entry.tryUncount()) {
      taskLeft();
    }
  }

  /** Counts one more task, unless the pool is full. */
  boolean tryCount() {
    // A worker that submits from a hook is not idle after all, and may wait for what it submits.
    QueuedTask own = finishing.get();
    if (own != null && own.tryRecount()) {
      load.incrementAndGet();
    }
    for (long seen = load.get(); seen < bound(); seen = load.get()) {
      if (load.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  /** The threads to start before a task is queued. */
  int threadsBeforeQueueing(ThreadLimits limits) {
    int wanted = threadsNeeded(limits);
    return growth == Growth.THREADS_FIRST ? wanted : Math.max(limits.core(), wanted);
  }

  /** Whether the tasks that so many workers cannot run at once are within the capacity. */
  boolean fits(int slots) {
    return load.get() - slots <= capacity;
  }

  @Override
  public int threadsNeeded(ThreadLimits limits) {
    return (int) Math.min(load.get(), limits.max());
  }

  @Override
  public void taskEnded(Runnable entry) {
    QueuedTask queued = (QueuedTask) entry;
    if (queued.hasFinishedEarly()) {
      finishing.set(null);
    }
    if (queued.tryUncount()) {
      taskLeft();
    }
  }

  @Override
  public void taskLeft() {
    load.decrementAndGet();
    submitters.signal();
  }

  @Override
  public void limitsChanged(ThreadLimits limits) {
    maxThreads = limits.max();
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
