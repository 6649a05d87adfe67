package dev.millrace.engine.bound;

import dev.millrace.task.Job;

/**
 * A limit on what may wait, beside the capacity. Once it is {@linkplain Bound#add added} to a
 * pool's bound, it works over every queue and under every growth order. A job that it refuses gets
 * a new thread if a full queue would give it one, and otherwise goes to the rejection policy.
 *
 * <p>Many threads call it at once, with no lock held. It must not throw.
 *
 * <p>To add a kind of bound, implement this. If users can set it, also add a constant to {@link
 * dev.millrace.policy.Limit}, which properties, JMX, the console and the starter read.
 */
public interface QueueLimit {
  /** Lets a job into the queue, or says why not. It may be asked again about the same job. */
  Answer tryEnter(Job job);

  /**
   * Lets the flat path do without {@link #tryEnter}. Only a limit that counts nothing may say yes.
   *
   * @param accepted about how many entries the queue has ever accepted
   */
  default boolean surelyAdmits(Job job, long accepted) {
    return false;
  }

  /** Is called once for each time that it let a job in, when that job no longer waits. */
  default void leave(Job job) {}

  /** Whether the job would get in, if so many of those ahead of it were dropped. */
  default boolean wouldEnterWithout(int jobsAhead, Job job) {
    return true;
  }

  /** Hears that such a job is in the pool. It may have left the queue, or never been in it. */
  default void acceptedWithDeadline(Job job) {}

  /** Hears of each task that the pool refuses for lack of threads or of room. */
  default void refused(Job job) {}
}
