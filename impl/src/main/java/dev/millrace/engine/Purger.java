package dev.millrace.engine;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Frees the places of cancelled tasks, so that a full pool can accept one more. All its work is
 * done by submitters that would otherwise be rejected, so other tasks pay nothing for it.
 *
 * <p>Time-outs cancel the oldest tasks, so it looks at the head first. It scans the whole queue
 * only after one of the pool's own futures has {@linkplain Cancellations reported} a cancel.
 */
final class Purger {
  /**
   * A scan is wasted if the cancelled task has left the queue, as when a handler cancels what it
   * was given. After so many in a row, they are rationed.
   */
  private static final int FREE_WASTED_SCANS = 4;

  /** The ration: how many tasks each rejection may visit in vain, on average. */
  private static final int WASTED_VISITS_PER_REJECTION = 16;

  private final RunState state;
  private final Backlog backlog;
  private final Admission admission;
  private final Host host;
  private final Cancellations cancellations;
  private final ReentrantLock scanning = new ReentrantLock();

  @GuardedBy("scanning")
  private long wastedVisits;

  Purger(
      RunState state,
      Backlog backlog,
      Admission admission,
      Host host,
      Cancellations cancellations) {
    this.state = state;
    this.backlog = backlog;
    this.admission = admission;
    this.host = host;
    this.cancellations = cancellations;
  }

  /**
   * Tries a refused task again, even if nothing is freed here: another submitter may just have
   * scanned.
   */
  boolean purgeAndAdmit(Runnable task) {
    boolean freed = true;
    while (freed && state.phase() == Phase.RUNNING) {
      freed = removeCancelled(Backlog.Reach.HEAD) || scan();
      if (admission.admit(task)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Waits for a scan that is under way, since that has cleared the flag but not yet freed the
   * places.
   */
  private boolean scan() {
    if (!cancellations.isPending() && !scanning.isLocked()) {
      return false;
    }
    scanning.lock();
    try {
      long size = backlog.size();
      wastedVisits = Math.max(0, wastedVisits - WASTED_VISITS_PER_REJECTION);
      if (!cancellations.isPending() || wastedVisits > FREE_WASTED_SCANS * size) {
        return false;
      }
      cancellations.clear();
      boolean freed = removeCancelled(Backlog.Reach.WHOLE_QUEUE);
      wastedVisits = freed ? 0 : wastedVisits + size;
      return freed;
    } finally {
      scanning.unlock();
    }
  }

  private boolean removeCancelled(Backlog.Reach reach) {
    try {
      return backlog.removeIf(reach, host::isCancelled, host::purged);
    } finally {
      state.tryTerminate(); // A shutdown may have overtaken this submitter.
    }
  }
}
