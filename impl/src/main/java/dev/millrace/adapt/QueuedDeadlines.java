package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.task.Deadline;
import java.util.PriorityQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The deadlines of the queued jobs, nearest first. Workers never touch it: the entry of a job that
 * has left stays until it is first, or until the index has doubled since it was last cleaned.
 */
final class QueuedDeadlines {
  /** So few entries are not worth cleaning, nor is the memory for them worth giving back. */
  private static final int FEW = 1_024;

  /** It stays awake for so long after an addition, so that each task need not wake the ticker. */
  private static final long AWAKE_NANOS = SECONDS.toNanos(1);

  /** Times are compared by their difference, which must not overflow. This is 73 years. */
  private static final long FARTHEST_NANOS = Long.MAX_VALUE / 4;

  private record Entry(long dueAt, Deadline deadline) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return Long.signum(dueAt - other.dueAt);
    }

    boolean hasLeft() {
      return deadline.place() == null;
    }
  }

  private final ReentrantLock lock = new ReentrantLock();

  // The lock guards all these.
  private PriorityQueue<Entry> entries = new PriorityQueue<>();
  private int cleanAt = FEW;
  private boolean hasGrown;
  private boolean awake;
  private long lastAddedAt;

  /** Has a job looked at after a time. Returns true if the ticker must now be woken. */
  boolean add(Deadline deadline, long from, long nanos) {
    Entry entry = new Entry(from + Math.min(nanos, FARTHEST_NANOS), deadline);
    lock.lock();
    try {
      if (entries.size() >= cleanAt) {
        clean();
      }
      entries.add(entry);
      lastAddedAt = from;
      boolean wakes = !awake;
      awake = true;
      return wakes;
    } finally {
      lock.unlock();
    }
  }

  /** Takes the first deadline whose job is still queued, if it is due. */
  @Nullable Deadline pollDue(long now) {
    lock.lock();
    try {
      return nanosUntilFirst(now) <= 0 ? entries.remove().deadline : null;
    } finally {
      lock.unlock();
    }
  }

  /** Returns the time until the first is due, or {@code Long.MAX_VALUE} if there is none. */
  long nanosUntilFirst(long now) {
    lock.lock();
    try {
      for (int removed = 0; !entries.isEmpty() && entries.element().hasLeft(); removed++) {
        if (removed == entries.size() / FEW + FEW) {
          clean(); // One pass is quicker than many more removals.
        } else {
          entries.remove();
        }
      }
      return entries.isEmpty() ? Long.MAX_VALUE : entries.element().dueAt - now;
    } finally {
      lock.unlock();
    }
  }

  /** Says that the ticker wants to stop looking. Returns false if it must go on. */
  boolean trySleep(long now) {
    lock.lock();
    try {
      awake = awake && (!entries.isEmpty() || now - lastAddedAt < AWAKE_NANOS);
      if (entries.isEmpty() && hasGrown) {
        entries = new PriorityQueue<>();
        cleanAt = FEW;
        hasGrown = false;
      }
      return !awake;
    } finally {
      lock.unlock();
    }
  }

  /** Says that the ticker could not be woken, so that the next addition tries again. */
  void wakeUpFailed() {
    lock.lock();
    try {
      awake = false;
    } finally {
      lock.unlock();
    }
  }

  int size() {
    lock.lock();
    try {
      return entries.size();
    } finally {
      lock.unlock();
    }
  }

  private void clean() {
    entries.removeIf(Entry::hasLeft);
    cleanAt = Math.max(FEW, 2 * entries.size());
    hasGrown |= cleanAt > FEW;
  }
}
