package dev.millrace.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.queue.Key;
import dev.millrace.time.Stamp;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a view of a pool adds to each of its tasks.
 *
 * @param withinNanos the longest that each may wait, or {@link #NO_DEADLINE}
 * @param since when the wait began, for a task that is being submitted again
 */
public record Terms(@Nullable Key key, long withinNanos, @Nullable Stamp since) {
  public static final long NO_DEADLINE = Long.MAX_VALUE;

  /** Those of a task that is given to the pool itself. */
  public static final Terms NONE = new Terms(null, NO_DEADLINE, null);

  /** Returns the terms under which an entry was submitted. */
  public static Terms of(Runnable entry) {
    if (!(entry instanceof BoundedJob job)) {
      return NONE;
    }
    Deadline deadline = job.deadline();
    return deadline == null
        ? new Terms(job.key(), NO_DEADLINE, null)
        : new Terms(job.key(), deadline.nanos(), job.stamp());
  }

  public Terms withKey(Object value) {
    return new Terms(new Key(value), withinNanos, since);
  }

  /** Of two deadlines, the nearer holds. */
  public Terms within(Duration time) {
    return new Terms(key, Math.min(withinNanos, Math.max(0, NANOSECONDS.convert(time))), since);
  }

  public boolean isEmpty() {
    return key == null && withinNanos == NO_DEADLINE;
  }
}
