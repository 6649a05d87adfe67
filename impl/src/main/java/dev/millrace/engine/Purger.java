package dev.millrace.engine;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.atomic.AtomicInteger;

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

  /** The ration: how many tasks may be visited in vain for each rejection and each cancel. */
  private static final int VISITS_PER_EVENT = 16;

  private final RunState state;
  private final Backlog backlog;
  private final Admission admission;
  private final Host host;
  private final Cancellations cancellations;

  /** Scans that have cleared the count of cancels, and not yet freed all the places. */
  private final AtomicInteger scansUnderWay = new AtomicInteger();

  @GuardedBy("this")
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
   * A submitter that finds another's scan under way scans too. To be rejected would be wrong, and
   * to wait could deadlock with a drain whose target submits.
   */
  private boolean scan() {
    int size = cancellations.isPending() ? backlog.size() : 0;
    if (size == 0 || !tryBeginScan(size)) {
      return scansUnderWay.get() > 0 && removeCancelled(Backlog.Reach.WHOLE_QUEUE);
    }
    boolean freed = false;
    try {
      freed = removeCancelled(Backlog.Reach.WHOLE_QUEUE);
      return freed;
    } finally {
      endScan(freed, size);
    }
  }

  private synchronized boolean tryBeginScan(long size) {
    long cancels = cancellations.pending();
    wastedVisits = Math.max(0, wastedVisits - VISITS_PER_EVENT);
    long owed = Math.max(0, wastedVisits - VISITS_PER_EVENT * cancels);
    if (cancels == 0 || owed > FREE_WASTED_SCANS * size) {
      return false;
    }
    wastedVisits = owed;
    scansUnderWay.incrementAndGet();
    cancellations.clear();
    return true;
  }

  private synchronized void endScan(boolean freed, int size) {
    scansUnderWay.decrementAndGet();
    wastedVisits = freed ? 0 : wastedVisits + size;
  }

  private boolean removeCancelled(Backlog.Reach reach) {
    try {
      return backlog.removeIf(reach, host::isCancelled, host::purged);
    } finally {
      state.tryTerminate(); // A shutdown may have overtaken this submitter.
    }
  }
}
