package dev.millrace.engine;

/** What the engine asks of the bounds in time, whose package lies above this one. */
public interface TimeLimiter {
  /** Returns the present bounds. */
  TimeBounds bounds();

  /** Replaces them. Only {@link Resizer} calls this, under its lock. */
  void setBounds(TimeBounds bounds);

  /** Whether an entry has waited too long, and may be dropped. */
  boolean hasExpired(Runnable entry);

  /** Counts an expired entry and cancels its future. The caller has taken it from the queue. */
  void expire(Runnable entry);

  /** Reports that a task has run from one reading of the clock to another. */
  void ran(long start, long end);
}
