package dev.millrace.time;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Arrays;

/**
 * Knows when the whole JVM stood still, as for a collection, so that no task is blamed for it.
 *
 * <p>A pool's ticker says by when it will run again. If no thread comes here for long after that,
 * there was a pause. All threads wake from one together, so whichever comes first records it, and
 * none has to wait for the ticker. A thread that comes also shows that a late ticker is only late.
 *
 * <p>A pause is taken to have begun when a thread was last seen, so it is too long by up to one of
 * the ticker's sleeps. Nothing here throws on a full heap.
 */
public final class Pauses {
  /** A busy machine, or a CPU quota, keeps a thread waiting for up to about this long. */
  private static final long SHORTEST_NANOS = 100_000_000;

  /** So a ticker that is always late can delay a check only so many times. */
  private static final int MOST_REMEMBERED = 8;

  // These three are written under this object's lock.
  private volatile boolean expecting;
  private volatile long dueAt;

  /** The start and the end of each, oldest first. An array is never changed. */
  private volatile long[] recent = {};

  @GuardedBy("this")
  private long seenAt;

  /** Makes one that expects no thread, and so sees no pause. */
  public Pauses() {}

  /** Says that the ticker runs now, and will again after this sleep. */
  public synchronized void expectAfter(long sleep, long now) {
    // It may have read the clock before a pause that another thread has since recorded.
    seenAt = expecting && seenAt - now > 0 ? seenAt : now;
    dueAt = seenAt + sleep;
    expecting = true;
  }

  /** Says that the ticker has nothing to wake for. */
  public synchronized void expectNobody() {
    expecting = false;
  }

  /** Says that a thread runs. It must come before {@link #without}, for any time up to this. */
  public void look(long now) {
    if (expecting && now - dueAt > 0) {
      lookLate(now);
    }
  }

  /** The pause is written first, so a thread that finds the new {@link #dueAt} finds it too. */
  private synchronized void lookLate(long now) {
    long late = now - dueAt;
    if (expecting && late > 0) {
      if (late >= SHORTEST_NANOS) {
        remember(seenAt, now);
      }
      seenAt = now;
      dueAt = now;
    }
  }

  private void remember(long start, long end) {
    try {
      long[] old = recent;
      int forgotten = old.length == 2 * MOST_REMEMBERED ? 2 : 0;
      long[] next = Arrays.copyOfRange(old, forgotten, old.length + 2);
      next[next.length - 2] = start;
      next[next.length - 1] = end;
      recent = next;
    } catch (OutOfMemoryError heapIsFull) {
      // The caller may have a task to run.
    }
  }

  /** Returns how much of a stretch of time, which ended at {@code end}, was no pause. */
  public long without(long nanos, long end) {
    long[] known = recent;
    long left = nanos;
    for (int i = 0; i < known.length; i += 2) {
      left -= Math.max(0, Math.min(nanos, end - known[i]) - Math.max(0, end - known[i + 1]));
    }
    return left;
  }

  /** Whether any of it was a pause. */
  public boolean cutInto(long nanos, long end) {
    return without(nanos, end) < nanos;
  }

  /** Takes a {@link #look}, and does what {@link #without} does for a stretch that ends now. */
  public long withoutUntil(long nanos, long now) {
    look(now);
    return without(nanos, now);
  }
}
