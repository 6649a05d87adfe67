package dev.millrace.engine.bound;

import dev.millrace.concurrent.Padding;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.Job;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts the pool's <i>load</i>: the tasks that it has accepted and not finished, and that could
 * use a worker. A worker is idle, or is about to be, exactly when the load is below the number of
 * slots. So a task for an idle worker passes through the queue without using up its capacity.
 *
 * <p>It wakes nobody as it stores a task. That can throw, and the task would then be uncounted
 * though it is queued.
 */
public abstract sealed class CountingBound extends Bound permits LoadBound, KeyedBound {
  /** A future and {@code execute} have no argument that says which worker calls them. */
  private static final ThreadLocal<@Nullable CountingSeat> SEAT = new ThreadLocal<>();

  private final WaitingQueue<Runnable> queue;
  private final boolean growsFirst;

  // Both are written under the lock of RunState.
  private volatile int threads;
  private volatile int lastingThreads;

  /** Any worker may set this, permanently. Until then, no worker has counted as idle too soon. */
  private volatile boolean hasHadFutures;

  /**
   * Counts the workers whose callers have their results. It is null where the pool would rather let
   * a task wait for such a worker than start a thread. Written only while the pool is built.
   */
  private @Nullable AtomicInteger finishingWorkers;

  CountingBound(WaitingQueue<Runnable> queue, boolean growsFirst) {
    super(queue);
    this.queue = queue;
    this.growsFirst = growsFirst;
    this.finishingWorkers = growsFirst ? null : new AtomicInteger();
  }

  /** Has a task start a thread, and not wait for the decorators and hooks of another. */
  public final void countFinishingWorkersAsBusy() {
    finishingWorkers = new AtomicInteger();
  }

  private void addFinishingWorkers(int count) {
    if (finishingWorkers != null) {
      finishingWorkers.addAndGet(count);
    }
  }

  /** Whether tasks that could run are waiting for threads. */
  public final boolean lacksThreads() {
    return load() > threads;
  }

  /** Returns what the load was at some instant of the call. */
  abstract long load();

  /** Takes a running job off the load, since its caller has the result, or else puts it back. */
  abstract void setFinishing(Job job, boolean finishing);

  /** Says that a job has ended. If {@code polls}, it may take the worker's next one. */
  abstract @Nullable Runnable ended(Job job, boolean wasFinishing, boolean polls);

  /** Is called on a worker that is about to run a job which was never queued. */
  void beginsFirstTask(Job job) {}

  /** Counts a job that will go straight to a new thread, unless it may not overtake the queue. */
  public abstract boolean tryCountFirstTask(Job job);

  /** Undoes that, since no thread could be started. */
  public final void uncountFirstTask(Job job) {
    ended(job, /* wasFinishing= */ false, /* polls= */ false);
  }

  /** Whether a new job would start without a wait. It must not have been counted yet. */
  boolean hasWorkerFor(Job job) {
    return load() < lastingThreads;
  }

  /** Whoever has had a task queued calls this, once its count is settled. */
  public final void signal() {
    queue.signal();
  }

  /** Whether it starts threads beyond the core before a task waits. */
  public final boolean growsFirst() {
    return growsFirst;
  }

  /** Returns how many tasks can run before any waits. */
  final int threads() {
    return threads;
  }

  /** The same, without the workers that must leave after their present tasks. */
  final int lastingThreads() {
    return lastingThreads;
  }

  @Override
  public final boolean needsJobs() {
    return true;
  }

  @Override
  public final int threadsNeeded(ThreadLimits limits) {
    long busy = load() + (finishingWorkers == null ? 0 : finishingWorkers.get());
    return (int) Math.min(busy, threadsBeforeQueueing(limits));
  }

  @Override
  public final int threadsBeforeQueueing(ThreadLimits limits) {
    return growsFirst ? limits.allowed() : super.threadsBeforeQueueing(limits);
  }

  /** Workers above a target that the pool itself has lowered must not use up the queue's places. */
  @Override
  public void threadsChanged(ThreadLimits limits, int slots) {
    int count = Math.max(threadsBeforeQueueing(limits), Math.min(slots, limits.max()));
    if (count != threads) {
      threads = count;
    }
    if (Math.min(count, limits.allowed()) != lastingThreads) {
      lastingThreads = Math.min(count, limits.allowed());
    }
  }

  /** A worker that submits from a hook is not idle after all, and may wait for that task. */
  final void noteSubmitter() {
    CountingSeat own = hasHadFutures ? SEAT.get() : null;
    if (own != null) {
      own.submitsTo(this);
    }
  }

  @Override
  public final Seat newSeat() {
    return new CountingSeat();
  }

  @Override
  public final Consumer<Future<?>> resultListener() {
    return CountingBound::resultIsReady;
  }

  private static void resultIsReady(Future<?> future) {
    try {
      CountingSeat own = SEAT.get();
      if (own != null) {
        own.showsResultOf(future);
      }
    } catch (OutOfMemoryError heapIsFull) {
      // The future must still get its result. The task is uncounted when it ends.
    }
  }

  private final class CountingSeat extends Padding implements Seat {
    /** Null unless it has a future, since storing a reference costs a fence. */
    private @Nullable Job job;

    private boolean finishing;

    @Override
    public void bind() {
      SEAT.set(this);
    }

    @Override
    public void unbind() {
      SEAT.remove();
    }

    @Override
    public void begin(Job next, boolean queued) {
      if (next.future() != null) {
        job = next;
      }
      finishing = false;
      if (!queued) {
        beginsFirstTask(next);
      }
    }

    @Override
    public @Nullable Runnable end(Job last, boolean polls) {
      job = null;
      if (finishing) {
        addFinishingWorkers(-1);
      }
      return ended(last, finishing, polls);
    }

    /** Otherwise a caller could get the result, submit again, and find this worker still busy. */
    void showsResultOf(Future<?> finished) {
      if (job != null && finished == job.future() && !finishing) {
        if (!hasHadFutures) {
          hasHadFutures = true;
        }
        finishing = true;
        addFinishingWorkers(1);
        setFinishing(job, true);
      }
    }

    void submitsTo(CountingBound pool) {
      if (pool == CountingBound.this && job != null && finishing) {
        finishing = false;
        setFinishing(job, false);
        addFinishingWorkers(-1);
      }
    }
  }
}
