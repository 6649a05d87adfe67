package dev.millrace.engine.admission;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.worker.RunState;
import dev.millrace.queue.WorkQueue;
import dev.millrace.task.AgentWrappers;
import dev.millrace.task.CancellationCounter;
import dev.millrace.task.Jobs;
import dev.millrace.task.PoolFuture;
import java.util.ConcurrentModificationException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Removes cancelled tasks from the queue, so that a full pool can accept a new task. Only
 * submitters that would otherwise be rejected do this work, so other tasks pay nothing for it.
 *
 * <p>Time-outs cancel the oldest tasks, so it looks at the head first. It scans the whole queue
 * only after one of the pool's own futures has {@linkplain CancellationCounter reported} a cancel.
 */
public final class Purger {
  /**
   * A scan is wasted if the cancelled task has already left the queue, as when a handler cancels
   * the task that it was given. After more than this many wasted scans in a row, scans are
   * rate-limited.
   */
  private static final int FREE_WASTED_SCANS = 4;

  /** The rate limit: each rejection and each cancel pays for visiting this many tasks in vain. */
  private static final int VISITS_PER_EVENT = 16;

  private final RunState state;
  private final WorkQueue<Runnable> workQueue;
  private final Bound bound;

  private final Jobs jobs;
  private final CancellationCounter cancellations;

  /** The scans that have cleared the count of cancels, and are still removing tasks. */
  private final AtomicInteger scansUnderWay = new AtomicInteger();

  @GuardedBy("this")
  private long wastedVisits;

  public Purger(RunState state, Bound bound, Jobs jobs) {
    this.state = state;
    this.workQueue = bound.queue();
    this.bound = bound;
    this.jobs = jobs;
    this.cancellations = CancellationCounter.waking(bound.submitters());
  }

  CancellationCounter cancellations() {
    return cancellations;
  }

  /** Removes cancelled tasks, and says whether there were any. */
  boolean purge() {
    try {
      return workQueue.removeWhile(this::isCancelled, this::removed) || scan();
    } finally {
      state.tryTerminate(); // A shutdown may have overtaken this submitter.
    }
  }

  /**
   * A submitter that finds another scan under way scans too. Rejecting its task would be wrong, and
   * waiting for the other scan could deadlock with a {@code drainTo} whose target submits.
   */
  private boolean scan() {
    // An empty queue is scanned too: a cancel that stayed pending would keep waiting submitters
    // awake.
    int size = cancellations.isPending() ? Math.max(1, workQueue.size()) : 0;
    if (size == 0 || !tryBeginScan(size)) {
      return scansUnderWay.get() > 0 && removeAllCancelled();
    }
    boolean freed = false;
    try {
      freed = removeAllCancelled();
      return freed;
    } finally {
      endScan(freed, size);
    }
  }

  private synchronized boolean tryBeginScan(long size) {
    long cancels = cancellations.pending();
    wastedVisits = Math.max(0, wastedVisits - VISITS_PER_EVENT);
    long stillWasted = Math.max(0, wastedVisits - VISITS_PER_EVENT * cancels);
    if (cancels == 0 || stillWasted > FREE_WASTED_SCANS * size) {
      return false;
    }
    wastedVisits = stillWasted;
    scansUnderWay.incrementAndGet();
    cancellations.clear();
    return true;
  }

  private synchronized void endScan(boolean freed, int size) {
    scansUnderWay.decrementAndGet();
    wastedVisits = freed ? 0 : wastedVisits + size;
  }

  private boolean removeAllCancelled() {
    return workQueue.removeAll(this::isCancelled, this::removed);
  }

  private boolean isCancelled(Runnable entry) {
    return jobs.of(entry).isCancelled();
  }

  /** A completion service learns of its cancelled future only once the wrapper is cancelled too. */
  private void removed(Runnable entry) {
    bound.removed(entry);
    jobs.of(entry).cancel();
  }

  /** Does the work of {@code ThreadPoolExecutor.purge}, on any queue. */
  public static void removeCancelledFutures(BlockingQueue<Runnable> queue) {
    try {
      queue.removeIf(Purger::isCancelledFuture);
    } catch (ConcurrentModificationException failFastIterator) {
      for (Runnable task : queue.toArray(new Runnable[0])) {
        if (isCancelledFuture(task)) {
          queue.remove(task);
        }
      }
    }
  }

  private static boolean isCancelledFuture(Runnable task) {
    return PoolFuture.seemsCancelled(AgentWrappers.unwrap(task));
  }
}
