package dev.millrace.time;

import dev.millrace.concurrent.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;

/**
 * A worker's last few runs. The worker adds them, and one reader at a time takes them. A reader
 * that is overtaken gets later runs in place of earlier ones, which an average can afford.
 */
public final class RecentRuns {
  /** As many as the average remembers of a mix of quick and slow tasks. A power of two. */
  public static final int KEPT = 128;

  private static final VarHandle ADDED = Handles.field(MethodHandles.lookup(), "added", int.class);

  /** A run of a task. Runs are ordered by their ends. */
  public record Run(long nanos, long end) implements Comparable<Run> {
    @Override
    public int compareTo(Run other) {
      return Long.signum(end - other.end);
    }
  }

  private final long[] lengths = new long[KEPT];
  private final long[] ends = new long[KEPT];

  /** Only the worker writes this. It may overflow. */
  private int added;

  private int taken;

  RecentRuns() {
    add(0, 0); // Links the handle, which a worker could not do on a full heap.
    taken = added;
  }

  void add(long nanos, long end) {
    lengths[added & (KEPT - 1)] = nanos;
    ends[added & (KEPT - 1)] = end;
    ADDED.setRelease(this, added + 1);
  }

  /**
   * Gives the runs that have ended since the last call, or the latest of them, up to {@link #KEPT}.
   */
  public void drainTo(List<Run> target, int most) {
    int last = (int) ADDED.getAcquire(this);
    int unread = Integer.compareUnsigned(last - taken, most) < 0 ? last - taken : most;
    for (int run = last - unread; run != last; run++) {
      target.add(new Run(lengths[run & (KEPT - 1)], ends[run & (KEPT - 1)]));
    }
    if (unread > 0) {
      taken = last;
    }
  }
}
