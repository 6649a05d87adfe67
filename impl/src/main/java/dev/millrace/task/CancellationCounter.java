package dev.millrace.task;

import dev.millrace.queue.ProducerWaiters;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the queued tasks that may have been cancelled. Futures refer to it, so it does not lead
 * back to their pool or its queue. No submitter sleeps beside a place that could be freed:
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

  /** Raised after a cancel, and cleared before the scan that will find it. */
  private final AtomicLong pending = new AtomicLong();

  private CancellationCounter(@Nullable ProducerWaiters submitters) {
    this.submitters = new WeakReference<>(submitters);
  }

  public static CancellationCounter waking(@Nullable ProducerWaiters submitters) {
    return new CancellationCounter(submitters);
  }

  /** Is called after a task that had not started was cancelled. */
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

  /** Has one waiting submitter look for the places, if nobody has yet. */
  public void wakeSubmitter() {
    ProducerWaiters waiting = submitters.get();
    if (isPending() && waiting != null) {
      waiting.signal();
    }
  }
}
