package dev.millrace.adapt;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.time.Pauses;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Tells a burst from an overload, for one value of {@code shedLoad}. As in CoDel, a burst drains
 * and an overload stands. A burst may fill the queue up to the longest wait. In an overload the
 * queue is kept <i>short</i>: just enough that no worker goes without a task.
 *
 * <ul>
 *   <li>An overload begins when the pool has to refuse a task, and its queue has not been short for
 *       as long as the longest wait. So a pool that keeps within that wait never sheds.
 *   <li>It ends when several workers are idle, or one is and nothing has been refused for a while.
 *   <li>A mild overload seems to end now and then. So soon after one, a queue that stands and still
 *       grows is enough to begin the next.
 * </ul>
 *
 * <p>Only arrivals can lengthen the queue, so it needs to look only at arrivals. It has no clock.
 * The constants were chosen on the loads of {@code SheddingTest}.
 */
final class Shedder {
  /** A short queue holds half a run, or the longest wait divided by this, whichever is more. */
  private static final int SHORT_WAITS_PER_BOUND = 20;

  /** Chance seldom leaves so many workers idle in an overload, however large the pool is. */
  private static final int SEVERAL_WORKERS = 8;

  /** Nor does it let so many runs, and so many tasks, go by without a refusal. */
  private static final double QUIET_RUNS = 2;

  private static final int QUIET_TASKS = 16;

  /** "Soon after" is for so many times the longest wait. */
  private static final int BOUNDS_OF_RELAPSE = 10;

  /** It is below every priority. */
  private static final long NONE = Long.MIN_VALUE;

  final long longestWait;
  private final long shortWait;
  private final Pauses pauses;

  /** Nobody waits for this. Its holder has just seen the same pool, and draws the conclusion. */
  private final ReentrantLock lock = new ReentrantLock();

  /** Tasks up to this priority get only the short queue. Written under the lock. */
  private volatile long shedUpTo = NONE;

  @GuardedBy("lock")
  private boolean standing;

  @GuardedBy("lock")
  private long standingSince;

  @GuardedBy("lock")
  private int longestStanding;

  @GuardedBy("lock")
  private long refusedAt;

  /** When a task of the highest priority that is shed was last refused. */
  @GuardedBy("lock")
  private long topRefusedAt;

  @GuardedBy("lock")
  private long quietNanos;

  @GuardedBy("lock")
  private long lastShedUpTo = NONE;

  @GuardedBy("lock")
  private long endedAt;

  /** Takes the pool's slack too, since a short queue must hold what arrives during two naps. */
  Shedder(long longestWait, long slack, Pauses pauses) {
    this.longestWait = longestWait;
    this.shortWait = Math.max(longestWait / SHORT_WAITS_PER_BOUND, 2 * slack);
    this.pauses = pauses;
  }

  boolean isOverloaded() {
    return shedUpTo != NONE;
  }

  /** Whether a task of this priority gets only the short queue. */
  boolean sheds(int priority) {
    return priority <= shedUpTo;
  }

  /** Returns the number of tasks from which the queue is no longer short. */
  long shortPlaces(WaitForecast forecast) {
    double waiting = forecast.recentTasksPerNano() * Math.max(shortWait, forecast.recentRun() / 2);
    return forecast.freeWorkers() + Math.max(1, Math.min(Integer.MAX_VALUE, Math.round(waiting)));
  }

  /** Looks at the pool as a task arrives. */
  void look(WaitForecast forecast, int queued) {
    if (!lock.tryLock()) {
      return;
    }
    try {
      long now = forecast.madeAt;
      quietNanos = quietTime(forecast);
      if (queued > shortPlaces(forecast)) {
        noteLongQueue(now, queued);
      } else {
        standing = false;
        endIfOver(now, forecast.freeWorkers() - queued);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Hears that the pool has refused a task, for its wait or for lack of room. */
  void refused(long now, int priority) {
    if (!lock.tryLock()) {
      return;
    }
    try {
      refusedAt = now;
      boolean movesTop =
          priority > shedUpTo
              ? hasStood(now)
              : priority == shedUpTo || now - topRefusedAt > quietNanos;
      if (movesTop) {
        topRefusedAt = now;
        shedUpTo = priority;
      }
    } finally {
      lock.unlock();
    }
  }

  @GuardedBy("lock")
  private void noteLongQueue(long now, int queued) {
    if (!standing) {
      standing = true;
      standingSince = now;
      longestStanding = 0;
    }
    boolean grows = queued > longestStanding;
    longestStanding = Math.max(longestStanding, queued);
    boolean soonAfter = lastShedUpTo != NONE && (now - endedAt) / BOUNDS_OF_RELAPSE < longestWait;
    if (!isOverloaded() && soonAfter && grows && hasStood(now)) {
      refusedAt = now;
      topRefusedAt = now;
      shedUpTo = lastShedUpTo;
    }
  }

  @GuardedBy("lock")
  private void endIfOver(long now, int idle) {
    if (isOverloaded() && (idle >= SEVERAL_WORKERS || (idle > 0 && now - refusedAt > quietNanos))) {
      lastShedUpTo = shedUpTo;
      endedAt = now;
      shedUpTo = NONE;
    }
  }

  @GuardedBy("lock")
  private boolean hasStood(long now) {
    return standing && pauses.withoutUntil(now - standingSince, now) >= longestWait;
  }

  private long quietTime(WaitForecast forecast) {
    double byChance =
        Math.max(QUIET_RUNS * forecast.recentRun(), QUIET_TASKS / forecast.recentTasksPerNano());
    return Math.min(longestWait, Math.max(2 * shortWait, (long) byChance));
  }
}
