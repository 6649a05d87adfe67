package dev.millrace.engine.worker;

import dev.millrace.concurrent.Uncaught;
import dev.millrace.time.CoarseClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pool's slots. A free one is reused, so that its task counts stay in the totals, and so that a
 * worker can exit without allocating, as it must on a full heap. When most are free, one new slot
 * takes the place of those, and has all their counts.
 *
 * <p>The public methods and {@link #interruptWaiting} need no lock. The others need the lock of
 * {@link RunState}.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Every write is under that lock.
public final class WorkerRegistry {
  /** So many free slots are not worth merging. */
  private static final int FEW_SLOTS = 8;

  private final @Nullable CoarseClock clock;

  /**
   * A list never changes, and a slot that has been merged is never used again. So whichever list a
   * reader has, it counts each task once.
   */
  private volatile List<WorkerSlot> slots = List.of();

  /** Holds that list, and room for more. */
  private WorkerSlot[] store = {};

  private int freeSlots;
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

  WorkerRegistry(@Nullable CoarseClock clock) {
    this.clock = clock;
  }

  /** Returns the slots, whether or not they have workers. */
  public List<WorkerSlot> slots() {
    return slots;
  }

  /** Returns the runs that are going on. */
  public List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    long now = System.nanoTime();
    for (WorkerSlot slot : slots) {
      long number = slot.started();
      // The thread and the label were written before this run was counted, and stay until it has
      // ended. The reads are ordered, so if they find a later run's, the last sees that this has
      // ended.
      Thread thread = slot.thread;
      Object label = slot.labelAcquire();
      long age = slot.clock == null ? 0 : slot.clock.ageAt(now);
      long waited = slot.clock == null ? 0 : slot.clock.waited();
      if (thread != null && slot.completed() < number) {
        runs.add(new Run(thread, number, label, waited, age));
      }
    }
    return runs;
  }

  /** Returns the workers' threads. */
  public List<Thread> threads() {
    List<Thread> threads = new ArrayList<>();
    for (WorkerSlot slot : slots) {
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
    for (WorkerSlot slot : slots) {
      active += slot.isRunningTask() ? 1 : 0;
    }
    return active;
  }

  /** Counts the tasks that have ended, in whatever way. */
  public long completed() {
    long completed = 0;
    for (WorkerSlot slot : slots) {
      completed += slot.completed();
    }
    return completed;
  }

  /** Counts the tasks that have ended or are running. */
  public long started() {
    long started = 0;
    for (WorkerSlot slot : slots) {
      started += slot.started();
    }
    return started;
  }

  WorkerSlot reserve() {
    WorkerSlot slot = firstFree;
    if (slot != null) {
      firstFree = slot.nextFree;
      slot.nextFree = null;
      freeSlots--;
      return slot;
    }
    int count = slots.size();
    if (count == store.length) {
      store = Arrays.copyOf(store, 2 * count + 1);
    }
    slot = WorkerSlot.create(clock, count + 1);
    store[count] = slot;
    slots = Arrays.asList(store).subList(0, count + 1);
    return slot;
  }

  void register(WorkerSlot slot, Thread thread) {
    slot.thread = thread;
    size++;
    largestSize = Math.max(largestSize, size);
  }

  void unregister(WorkerSlot slot) {
    slot.forgetThread();
    size--;
  }

  void free(WorkerSlot slot) {
    slot.nextFree = firstFree;
    firstFree = slot;
    freeSlots++;
  }

  /** Merges the free slots, if they are most of all. That costs a constant for each on average. */
  void trim() {
    try {
      if (freeSlots > Math.max(FEW_SLOTS, slots.size() / 2)) {
        mergeFreeSlots();
      }
    } catch (VirtualMachineError | LinkageError shortOfMemory) {
      // They stay as they are, until the next worker leaves.
    }
  }

  private void mergeFreeSlots() {
    WorkerSlot merged = WorkerSlot.create(clock, size + 1);
    Set<WorkerSlot> kept = new LinkedHashSet<>(slots);
    long now = System.nanoTime();
    for (WorkerSlot free = firstFree; free != null; free = free.nextFree) {
      merged.absorb(free, now);
      kept.remove(free);
    }
    kept.add(merged);
    WorkerSlot[] smaller = kept.toArray(new WorkerSlot[0]);
    slots = Arrays.asList(smaller);
    store = smaller;
    firstFree = merged;
    freeSlots = 1;
  }

  /** It uses no iterator, which would need memory. */
  void interruptWaiting() {
    List<WorkerSlot> all = slots;
    for (int i = all.size() - 1; i >= 0; i--) {
      all.get(i).interruptIfWaiting();
    }
  }

  void interruptAllBut(Set<Thread> spared) {
    List<WorkerSlot> all = slots;
    for (int i = all.size() - 1; i >= 0; i--) {
      Thread thread = all.get(i).thread;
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
