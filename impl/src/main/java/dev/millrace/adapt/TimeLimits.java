package dev.millrace.adapt;

import dev.millrace.engine.TimeBounds;
import dev.millrace.engine.TimeLimiter;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.QueuedTask;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** One pool's bounds in time, the rule for expiry, and the counts of what the bounds have done. */
final class TimeLimits implements TimeLimiter {
  final AtomicLong expired = new AtomicLong();
  final AtomicLong interrupted = new AtomicLong();
  final LongAdder refused = new LongAdder();
  private final RunTimeAverage runTimes = new RunTimeAverage();
  private final FutureLinks links;
  private final boolean mayHideFutures;

  /** Written under the lock of {@code Resizer}. */
  private volatile TimeBounds bounds;

  TimeLimits(TimeBounds bounds, FutureLinks links, boolean mayHideFutures) {
    this.bounds = bounds;
    this.links = links;
    this.mayHideFutures = mayHideFutures;
  }

  @Override
  public TimeBounds bounds() {
    return bounds;
  }

  @Override
  public void setBounds(TimeBounds bounds) {
    this.bounds = bounds;
  }

  /** Whether an entry has waited too long, even if it is of a kind that must run. */
  boolean isOverdue(Runnable entry) {
    long longest = bounds.expiry();
    return longest != TimeBounds.OFF
        && System.nanoTime() - ((QueuedTask) entry).submittedAt() > longest;
  }

  @Override
  public boolean hasExpired(Runnable entry) {
    return isOverdue(entry) && mayDrop(QueuedTask.submitted(entry));
  }

  private boolean mayDrop(Runnable task) {
    try {
      return (task instanceof Future<?> || !mayHideFutures) && links.canReleaseCaller(task);
    } catch (VirtualMachineError | LinkageError shortOfMemory) {
      return false; // A worker may have taken the task, which must then run.
    }
  }

  /**
   * A task that its caller has cancelled is not counted. The count comes first, for that caller.
   */
  @Override
  public void expire(Runnable entry) {
    Runnable task = QueuedTask.submitted(entry);
    try {
      if (!links.isCancelled(task)) {
        expired.incrementAndGet();
      }
    } finally {
      links.cancelOrReport(task);
    }
  }

  @Override
  public void ran(long start, long end) {
    runTimes.add(end - start, end, bounds.predictedWait());
  }

  long averageRun() {
    return runTimes.nanos();
  }
}
