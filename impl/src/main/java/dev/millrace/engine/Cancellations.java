package dev.millrace.engine;

import dev.millrace.queue.Producers;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Says that a queued task may have been cancelled. Futures refer to it, so it does not lead back to
 * their pool or its queue. No submitter sleeps beside a place that could be freed:
 *
 * <pre>
 *   canceller                 waiting submitter
 *   sets the flag             registers as asleep
 *   reads the sleepers        reads the flag
 * </pre>
 */
public final class Cancellations {
  /** For a pool that leaves cancelled tasks in its queue. It is never pending. */
  static final Cancellations IGNORED = new Cancellations(null);

  private final WeakReference<@Nullable Producers> submitters;

  /** Set after a cancel, and cleared before the scan that will find it. */
  private volatile boolean pending;

  private Cancellations(@Nullable Producers submitters) {
    this.submitters = new WeakReference<>(submitters);
  }

  static Cancellations waking(@Nullable Producers submitters) {
    return new Cancellations(submitters);
  }

  /** Is called after a task that had not started was cancelled. */
  public void report() {
    if (this != IGNORED) {
      pending = true;
      wakeSubmitter();
    }
  }

  boolean isPending() {
    return pending;
  }

  void clear() {
    pending = false;
  }

  /** Has one waiting submitter look for the places, if nobody has yet. */
  void wakeSubmitter() {
    Producers waiting = submitters.get();
    if (pending && waiting != null) {
      waiting.signal();
    }
  }
}
