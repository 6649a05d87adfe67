package dev.millrace.engine.worker;

import dev.millrace.concurrent.Uncaught;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Every slot that the pool has ever needed. Slots are reused and never discarded, for two reasons.
 * Their task counts then add up to totals that never fall. And a worker can exit without
 * allocating, which matters because it may be exiting on a full heap.
 *
 * <p>The public methods and {@link #interruptWaiting} need no lock. The others need the lock of
 * {@link RunState}.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Every write is under that lock.
public final class WorkerRegistry {
  private volatile @Nullable WorkerSlot newest;
  private volatile int size;
  private volatile int largestSize;
  private @Nullable WorkerSlot firstFree;

  /**
   * One run of one task. Two equal values are the same run, seen twice. The methods are written out
   * because the generated ones put this class in a JDK cache, which keeps its class loader alive.
   *
   * @param waited in nanoseconds, or 0 unless the pool is timed
   * @param age the same
   */
  public record Run(Thread thread, long number, @Nullable Object label, long waited, long age) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Run that && thread == that.thread && number == that.number;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(thread) + Long.hashCode(number);
    }
  }

  WorkerRegistry() {}

  /** Returns the runs that are going on. */
  public List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    long now = System.nanoTime();
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      long number = slot.started();
      // The thread and the label were written before this run was counted, and stay until it has
      // ended. The reads are ordered, so if they find a later run's, the last sees that this has
      // ended.
      Thread thread = slot.thread;
      Object label = slot.labelAcquire();
      long waited = slot.clock.waited();
      long age = slot.clock.ageAt(now);
      if (thread != null && slot.completed() < number) {
        runs.add(new Run(thread, number, label, waited, age));
      }
    }
    return runs;
  }

  /** Visits every slot, whether or not it has a worker. */
  public void forEachSlot(Consumer<WorkerSlot> visitor) {
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      visitor.accept(slot);
    }
  }

  /** Whether any slot matches. */
  public boolean anySlot(Predicate<WorkerSlot> test) {
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      if (test.test(slot)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the workers' threads. */
  public List<Thread> threads() {
    List<Thread> threads = new ArrayList<>();
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      Thread thread = slot.thread;
      if (thread != null) {
        threads.add(thread);
      }
    }
    return threads;
  }

  /** Counts the workers. */
  public int size() {
    return size;
  }

  /** Returns the most workers there have been at once. */
  public int largestSize() {
    return largestSize;
  }

  /** Counts the workers that are running a task or its hooks. */
  public int active() {
    int active = 0;
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      active += slot.isRunningTask() ? 1 : 0;
    }
    return active;
  }

  /** Counts the tasks that have ended, in whatever way. */
  public long completed() {
    long completed = 0;
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      completed += slot.completed();
    }
    return completed;
  }

  /** Counts the tasks that have ended or are running. */
  public long started() {
    long started = 0;
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      started += slot.started();
    }
    return started;
  }

  WorkerSlot reserve() {
    WorkerSlot slot = firstFree;
    if (slot == null) {
      slot = WorkerSlot.create(newest);
      newest = slot;
    }
    firstFree = slot.nextFree;
    return slot;
  }

  void register(WorkerSlot slot, Thread thread) {
    slot.thread = thread;
    size++;
    largestSize = Math.max(largestSize, size);
  }

  void unregister(WorkerSlot slot) {
    slot.thread = null;
    slot.forgetLabel();
    size--;
  }

  void free(WorkerSlot slot) {
    slot.nextFree = firstFree;
    firstFree = slot;
  }

  void interruptWaiting() {
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      slot.interruptIfWaiting();
    }
  }

  void interruptAllBut(Set<Thread> spared) {
    for (WorkerSlot slot = newest; slot != null; slot = slot.older) {
      Thread thread = slot.thread;
      if (thread != null && !spared.contains(thread)) {
        try {
          thread.interrupt();
        } catch (Throwable failure) {
          Uncaught.report(failure); // A user's own kind of thread must not spare the others.
        }
      }
    }
  }
}
