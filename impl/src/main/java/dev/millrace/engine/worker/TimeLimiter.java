package dev.millrace.engine.worker;

import dev.millrace.engine.Resizer;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.task.EndWatch;
import dev.millrace.task.Job;
import dev.millrace.time.TaskClock;

/** What the engine asks of the bounds in time, whose package lies above this one. */
public interface TimeLimiter {
  /** Returns the present bounds. */
  TimeBounds bounds();

  /** Gets ready for new bounds, or else throws. It may start a thread. */
  void prepareFor(TimeBounds bounds);

  /** Replaces them. Only {@link Resizer} calls this, under its lock. */
  void setBounds(TimeBounds bounds);

  /**
   * Whether a worker must drop this job instead of running it. One that is overdue and must run all
   * the same is counted as late. This never throws.
   */
  boolean expiresAtStart(Job job, TaskClock clock);

  /** Counts an expired job and drops it. The caller has taken it from the queue. */
  void expire(Job job);

  /** Returns what must hear of the end of each task. */
  EndWatch ends();
}
