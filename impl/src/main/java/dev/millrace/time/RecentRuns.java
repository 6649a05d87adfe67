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
  /** As many as the average remembers of a mix of quick and slow tasks. */
  private static final int MOST = 128;

  /** The more workers there are, the fewer runs of each make an average, down to so many. */
  private static final int FEWEST = 16;

  private static final VarHandle ADDED = Handles.field(MethodHandles.lookup(), "added", int.class);

  /** A run of a task. Runs are ordered by their ends. */
  public record Run(long nanos, long end) implements Comparable<Run> {
    @Override
    public int compareTo(Run other) {
      return Long.signum(end - other.end);
    }
  }

  // Their length is a power of two.
  private final long[] lengths;
  private final long[] ends;

  /**
   * Only the worker writes this. It may overflow.
   *
   * <p>Its release store publishes the run, and spares each task a fence.
   */
  private int added;

  private int taken;

  RecentRuns(int workers) {
    lengths = new long[Integer.highestOneBit(2 * wantedOfEach(workers) - 1)];
    ends = new long[lengths.length];
    add(0, 0); // Links the handle, which a worker could not do on a full heap.
    taken = added;
  }

  void add(long nanos, long end) {
    lengths[added & (ends.length - 1)] = nanos;
    ends[added & (ends.length - 1)] = end;
    ADDED.setRelease(this, added + 1);
  }

  private static int wantedOfEach(int workers) {
    return Math.max(FEWEST, MOST / Math.max(1, workers));
  }

  /** Gives the runs that have ended since the last call, or this worker's share of the latest. */
  public void drainTo(List<Run> target, int workers) {
    int most = Math.min(ends.length, wantedOfEach(workers));
    int last = (int) ADDED.getAcquire(this);
    int unread = Integer.compareUnsigned(last - taken, most) < 0 ? last - taken : most;
    for (int run = last - unread; run != last; run++) {
      target.add(new Run(lengths[run & (ends.length - 1)], ends[run & (ends.length - 1)]));
    }
    if (unread > 0) {
      taken = last;
    }
  }
}
