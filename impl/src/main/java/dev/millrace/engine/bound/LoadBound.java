package dev.millrace.engine.bound;

import dev.millrace.concurrent.PaddedCounter;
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
 */
public final class LoadBound extends Bound {
  /** A future and {@code execute} have no argument that says which worker calls them. */
  private static final ThreadLocal<@Nullable LoadSeat> SEAT = new ThreadLocal<>();

  private final PaddedCounter load = PaddedCounter.create();
  private final ProducerWaiters submitters;

  /** Written under the lock of {@link RunState}. */
  private volatile int maxThreads;

  /** Written under the lock of {@link Resizer}. */
  private volatile int capacity;

  /**
   * A task for an idle worker passes through the queue too, and must not use up the capacity. So
   * this enforces the capacity, and lifts the queue's own.
   */
  public LoadBound(WaitingQueue<Runnable> queue, int capacity) {
    super(queue);
    queue.setCapacity(Integer.MAX_VALUE);
    this.submitters = new ProducerWaiters(this::hasRoom, queue.parking());
    this.capacity = capacity;
  }

  @Override
  public boolean needsJobs() {
    return true;
  }

  @Override
  public int threadsNeeded(ThreadLimits threads) {
    return (int) Math.min(load.get(), threads.allowed());
  }

  /** Counts one more task, unless the pool is full. */
  public boolean tryCount() {
    LoadSeat own = SEAT.get();
    if (own != null) {
      own.submitsTo(this);
    }
    for (long seen = load.get(); seen < bound(); seen = load.get()) {
      if (load.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the tasks that must wait, given this many workers, fit in the capacity. */
  public boolean fits(int slots) {
    return load.get() - slots <= capacity;
  }

  /** Undoes {@link #tryCount}. */
  public void uncount() {
    load.add(-1);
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
    return load.get() > bound();
  }

  private boolean hasRoom() {
    return load.get() < bound();
  }

  private long bound() {
    return (long) maxThreads + capacity;
  }

  private final class LoadSeat implements Seat {
    private @Nullable Job job;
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
      job = next;
      counted = true;
    }

    @Override
    public void end() {
      job = null;
      release();
    }

    /** Otherwise a caller could get the result, submit again, and find this worker still busy. */
    void showsResultOf(Future<?> future) {
      if (job != null && job.completes(future)) {
        release();
      }
    }

    /** A worker that submits from a hook is not idle after all, and may wait for that task. */
    void submitsTo(LoadBound pool) {
      if (pool == LoadBound.this && job != null && !counted) {
        counted = true;
        load.add(1);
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
