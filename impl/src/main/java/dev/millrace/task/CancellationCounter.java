package dev.millrace.task;

import dev.millrace.queue.ProducerWaiters;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the queued tasks that may have been cancelled. Futures keep this object, so it must not
 * refer strongly to their pool or its queue. A submitter never sleeps while a cancelled task could
 * give it room, because each side writes before it reads:
 *
 * <pre>
 *   canceller                 waiting submitter
 *   counts its cancel         registers as asleep
 *   reads the sleepers        reads the count
 * </pre>
 */
public final class CancellationCounter {
  /** For a pool that leaves cancelled tasks in its queue. It is never pending. */
  public static final CancellationCounter IGNORED = new CancellationCounter(null);

  private final WeakReference<@Nullable ProducerWaiters> submitters;

  /** Incremented after a cancel, and cleared before the scan that will find the cancelled task. */
  private final AtomicLong pending = new AtomicLong();

  private CancellationCounter(@Nullable ProducerWaiters submitters) {
    this.submitters = new WeakReference<>(submitters);
  }

  public static CancellationCounter waking(@Nullable ProducerWaiters submitters) {
    return new CancellationCounter(submitters);
  }

  /** Reports that a task was cancelled before it started. */
  public void report() {
    if (this != IGNORED) {
      pending.incrementAndGet();
      wakeSubmitter();
    }
  }

  public long pending() {
    return pending.get();
  }

  public boolean isPending() {
    return pending() > 0;
  }

  public void clear() {
    pending.set(0);
  }

  /** Wakes one waiting submitter to remove the cancelled tasks, unless a scan has already begun. */
  public void wakeSubmitter() {
    ProducerWaiters waiting = submitters.get();
    if (isPending() && waiting != null) {
      waiting.signal();
    }
  }
}
