package dev.millrace.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.queue.Key;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a view of a pool adds to each of its tasks.
 *
 * @param withinNanos the longest that each may wait, or {@link #NO_DEADLINE}
 */
public record Terms(@Nullable Key key, long withinNanos) {
  public static final long NO_DEADLINE = Long.MAX_VALUE;

  /** Those of a task that is given to the pool itself. */
  public static final Terms NONE = new Terms(null, NO_DEADLINE);

  /** Returns the terms under which an entry was submitted. */
  public static Terms of(Runnable entry) {
    if (!(entry instanceof BoundedJob job)) {
      return NONE;
    }
    Deadline deadline = job.deadline();
    return new Terms(job.key(), deadline == null ? NO_DEADLINE : deadline.nanos());
  }

  public Terms withKey(Object value) {
    return new Terms(new Key(value), withinNanos);
  }

  /** Of two deadlines, the nearer holds. */
  public Terms within(Duration time) {
    return new Terms(key, Math.min(withinNanos, Math.max(0, NANOSECONDS.convert(time))));
  }

  public boolean isEmpty() {
    return key == null && withinNanos == NO_DEADLINE;
  }
}
