package dev.millrace.engine.bound;

import dev.millrace.concurrent.PaddedCounter;
import dev.millrace.concurrent.Padding;
import dev.millrace.engine.Resizer;
import dev.millrace.engine.worker.RunState;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.Job;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts the pool's <i>load</i>: the tasks that it has accepted and not finished. A worker is idle,
 * or is about to be, exactly when the load is below the number of slots. The pool is full when the
 * load equals its maximum number of threads plus its capacity.
 *
 * <p>The load is the difference of two counts that only grow. Submitters write one, and workers the
 * other. A pool that has all its threads only needs to know that it is not full, for which an old
 * count of the finished tasks will mostly do. So no cache line goes to and fro between the two
 * sides.
 */
public final class LoadBound extends Bound {
  /** A future and {@code execute} have no argument that says which worker calls them. */
  private static final ThreadLocal<@Nullable LoadSeat> SEAT = new ThreadLocal<>();

  private final PaddedCounter entered;
  private final PaddedCounter left;
  private final ProducerWaiters submitters;
  private final WaitingQueue<Runnable> queue;

  /** Written under the lock of {@link RunState}. */
  private volatile int maxThreads;

  /** Written under the lock of {@link Resizer}. */
  private volatile int capacity;

  /** Any worker may set this, permanently. Until then, no worker has counted as idle too soon. */
  private volatile boolean hasHadFutures;

  /** An earlier value of {@link #left}. Submitters race to write it. */
  private volatile long knownLeft;

  /**
   * A task for an idle worker passes through the queue too, and must not use up the capacity. So
   * this enforces the capacity, and lifts the queue's own.
   */
  public LoadBound(WaitingQueue<Runnable> queue, int capacity) {
    super(queue);
    queue.setCapacity(Integer.MAX_VALUE);
    this.queue = queue;
    this.entered = queue.counterForProducers();
    this.left = queue.counterForConsumers();
    left.add(0); // The first call links the handle, which would fail on a full heap.
    this.submitters = new ProducerWaiters(this::hasRoom, queue.parking());
    this.capacity = capacity;
  }

  @Override
  public boolean needsJobs() {
    return true;
  }

  @Override
  public int threadsNeeded(ThreadLimits threads) {
    return (int) Math.min(load(), threads.allowed());
  }

  @Override
  public int threadsBeforeQueueing(ThreadLimits threads) {
    return threads.allowed();
  }

  /** Returns what the load was at some instant of the call. */
  private long load() {
    while (true) {
      long gone = left.get();
      long load = entered.get() - gone;
      if (left.get() == gone) {
        return load;
      }
    }
  }

  /** Counts one more task, unless the pool is full. */
  public boolean tryCount() {
    LoadSeat own = hasHadFutures ? SEAT.get() : null;
    if (own != null) {
      own.submitsTo(this);
    }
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

  /** It wakes nobody. That can throw, and the task would then be uncounted though it is queued. */
  @Override
  boolean store(Runnable entry) {
    return queue.offerWithoutSignal(entry);
  }

  /** Whoever has had a task queued calls this, once its count is settled. */
  public void signal() {
    queue.signal();
  }

  /** Whether the tasks that must wait, given this many workers, fit in the capacity. */
  public boolean fits(int slots) {
    return load() - slots <= capacity;
  }

  /** Undoes {@link #tryCount}. */
  public void uncount() {
    left.add(1);
    submitters.signal();
  }

  @Override
  public void removed(Runnable entry) {
    super.removed(entry);
    uncount();
  }

  @Override
  public Seat newSeat() {
    return new LoadSeat();
  }

  @Override
  public Consumer<Future<?>> resultListener() {
    return LoadBound::resultIsReady;
  }

  private static void resultIsReady(Future<?> future) {
    try {
      LoadSeat own = SEAT.get();
      if (own != null) {
        own.showsResultOf(future);
      }
    } catch (OutOfMemoryError heapIsFull) {
      // The future must still get its result. The task is uncounted when it ends.
    }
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
  public int capacityBeforeChangeTo(int wanted) {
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
    return load() > bound();
  }

  private boolean hasRoom() {
    return load() < bound();
  }

  private long bound() {
    return (long) maxThreads + capacity;
  }

  private final class LoadSeat extends Padding implements Seat {
    private @Nullable Future<?> future;
    private boolean hasJob;
    private boolean counted;

    @Override
    public void bind() {
      SEAT.set(this);
    }

    @Override
    public void unbind() {
      SEAT.remove();
    }

    @Override
    public void begin(Job next) {
      future = next.future();
      hasJob = true;
      counted = true;
    }

    @Override
    public void end() {
      future = null;
      hasJob = false;
      release();
    }

    /** Otherwise a caller could get the result, submit again, and find this worker still busy. */
    void showsResultOf(Future<?> finished) {
      if (finished == future) {
        if (!hasHadFutures) {
          hasHadFutures = true;
        }
        release();
      }
    }

    /** A worker that submits from a hook is not idle after all, and may wait for that task. */
    void submitsTo(LoadBound pool) {
      if (pool == LoadBound.this && hasJob && !counted) {
        counted = true;
        entered.add(1);
      }
    }

    private void release() {
      if (counted) {
        counted = false;
        uncount();
      }
    }
  }
}
