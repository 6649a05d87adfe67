package dev.millrace.adapt;

import static dev.millrace.adapt.ShedLevel.NONE;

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
 *       The longest wait without a refusal is always enough.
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

  /** More urgent tasks make a short queue this many times as long only if they flood too. */
  private static final int LONG_QUEUES = 4;

  final long longestWait;
  private final long shortWait;
  private final Pauses pauses;

  /** Nobody waits for this. Its holder has just seen the same pool, and draws the conclusion. */
  private final ReentrantLock lock = new ReentrantLock();

  private final ShedLevel level = new ShedLevel();

  @GuardedBy("lock")
  private boolean standing;

  @GuardedBy("lock")
  private long standingSince;

  @GuardedBy("lock")
  private int longestStanding;

  @GuardedBy("lock")
  private long refusedAt;

  @GuardedBy("lock")
  private long quietNanos;

  @GuardedBy("lock")
  private long lastLevel = NONE;

  @GuardedBy("lock")
  private long endedAt;

  /** Takes the pool's slack too, since a short queue must hold what arrives during two naps. */
  Shedder(long longestWait, long slack, Pauses pauses) {
    this.longestWait = longestWait;
    this.shortWait = Math.max(longestWait / SHORT_WAITS_PER_BOUND, 2 * slack);
    this.pauses = pauses;
  }

  boolean isOverloaded() {
    return level.get() != NONE;
  }

  /** Returns its {@link ShedLevel}. */
  long level() {
    return level.get();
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
      long shortPlaces = shortPlaces(forecast);
      if (queued > shortPlaces) {
        noteLongQueue(now, queued, shortPlaces);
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
      if (priority <= level.get() || hasStood(now)) {
        level.refused(now, priority, Math.max(quietNanos, 2 * shortWait));
      }
    } finally {
      lock.unlock();
    }
  }

  @GuardedBy("lock")
  private void noteLongQueue(long now, int queued, long shortPlaces) {
    if (!standing) {
      standing = true;
      standingSince = now;
      longestStanding = 0;
    }
    boolean grows = queued > longestStanding;
    longestStanding = Math.max(longestStanding, queued);
    boolean soonAfter = lastLevel != NONE && (now - endedAt) / BOUNDS_OF_RELAPSE < longestWait;
    if (!isOverloaded() && soonAfter && grows && hasStood(now)) {
      refusedAt = now;
      level.set(now, lastLevel);
    } else if (grows && queued > LONG_QUEUES * shortPlaces) {
      level.returnToPeak(now);
    }
  }

  @GuardedBy("lock")
  private void endIfOver(long now, int idle) {
    boolean isQuiet = now - refusedAt > (idle > 0 ? quietNanos : longestWait);
    if (isOverloaded() && (idle >= SEVERAL_WORKERS || isQuiet)) {
      lastLevel = level.get();
      endedAt = refusedAt;
      level.set(now, NONE);
    }
  }

  @GuardedBy("lock")
  private boolean hasStood(long now) {
    return standing && pauses.withoutUntil(now - standingSince, now) >= longestWait;
  }

  private long quietTime(WaitForecast forecast) {
    double byChance =
        Math.max(QUIET_RUNS * forecast.recentRun(), QUIET_TASKS / forecast.recentTasksPerNano());
    return Math.min(longestWait, (long) byChance);
  }
}
