package dev.millrace.engine;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.task.CancellationCounter;
import dev.millrace.task.QueuedTask;
import dev.millrace.task.TaskCanceller;
import java.util.ConcurrentModificationException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * Frees the places of cancelled tasks, so that a full pool can accept one more. All its work is
 * done by submitters that would otherwise be rejected, so other tasks pay nothing for it.
 *
 * <p>Time-outs cancel the oldest tasks, so it looks at the head first. It scans the whole queue
 * only after one of the pool's own futures has {@linkplain CancellationCounter reported} a cancel.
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
  private final WorkQueue workQueue;
  private final TaskCounter counter;
  private final Predicate<Runnable> admission;
  private final TaskCanceller canceller;
  private final CancellationCounter cancellations;

  /** Scans that have cleared the count of cancels, and not yet freed all the places. */
  private final AtomicInteger scansUnderWay = new AtomicInteger();

  @GuardedBy("this")
  private long wastedVisits;

  Purger(
      RunState state,
      QueueConfig queue,
      Predicate<Runnable> admission,
      TaskCanceller canceller,
      CancellationCounter cancellations) {
    this.state = state;
    this.workQueue = queue.workQueue();
    this.counter = queue.counter();
    this.admission = admission;
    this.canceller = canceller;
    this.cancellations = cancellations;
  }

  /**
   * Tries a refused task again, even if nothing is freed here: another submitter may just have
   * scanned.
   */
  boolean purgeAndAdmit(Runnable task) {
    boolean freed = true;
    while (freed && state.phase() == Phase.RUNNING) {
      freed = removeCancelled(WorkQueue.Scope.HEAD) || scan();
      if (admission.test(task)) {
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
    int size = cancellations.isPending() ? workQueue.size() : 0;
    if (size == 0 || !tryBeginScan(size)) {
      return scansUnderWay.get() > 0 && removeCancelled(WorkQueue.Scope.WHOLE_QUEUE);
    }
    boolean freed = false;
    try {
      freed = removeCancelled(WorkQueue.Scope.WHOLE_QUEUE);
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

  private boolean removeCancelled(WorkQueue.Scope scope) {
    try {
      return workQueue.removeIf(scope, this::isCancelled, this::removed);
    } finally {
      state.tryTerminate(); // A shutdown may have overtaken this submitter.
    }
  }

  private boolean isCancelled(Runnable entry) {
    return canceller.isCancelled(QueuedTask.submitted(entry));
  }

  /** A completion service learns of its cancelled future only once the wrapper is cancelled too. */
  private void removed(Runnable entry) {
    counter.taskRemoved();
    canceller.cancelOrReport(QueuedTask.submitted(entry));
  }

  /** Does the work of {@code ThreadPoolExecutor.purge}, on any queue. */
  static void removeCancelledFutures(BlockingQueue<Runnable> queue) {
    try {
      queue.removeIf(Purger::isCancelledFuture);
    } catch (ConcurrentModificationException failFastIterator) {
      for (Object task : queue.toArray()) {
        if (isCancelledFuture(task)) {
          queue.remove(task);
        }
      }
    }
  }

  private static boolean isCancelledFuture(Object task) {
    return task instanceof Future<?> future && future.isCancelled();
  }
}
