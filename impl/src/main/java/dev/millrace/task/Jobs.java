package dev.millrace.task;

import dev.millrace.concurrent.Uncaught;
import dev.millrace.policy.DropReason;
import java.util.List;

/** Finds the job of an entry, or of a task that was submitted to one pool. */
public interface Jobs {
  /** Returns the entry if it is a job, and otherwise makes one. */
  Job of(Runnable entry);

  /** Whether a job of this entry's class could have a caller other than {@code UNKNOWN}. */
  boolean mayHaveCaller(Runnable entry);

  /** Whether a rejection policy may evict this job, or run it at once outside the pool. */
  default boolean isReady(Job job) {
    return true;
  }

  /**
   * Answers the caller of an entry that the JDK's pool would forget in silence. This never throws.
   *
   * @param always false to do that only for a task that asks to be told
   */
  default void answer(Runnable entry, DropReason reason, boolean always) {
    try {
      Job job = of(entry);
      if (always || job.caller() == Job.Caller.TOLD) {
        job.drop(reason);
      }
    } catch (Throwable failure) {
      Uncaught.report(failure);
    }
  }

  /** Answers those of the entries that ask to be told. */
  default void answerThoseThatAsk(List<Runnable> entries, DropReason reason) {
    Class<?> plain = null; // A long queue has few classes, and testing for an interface is slow.
    for (Runnable entry : entries) {
      if (entry.getClass() == plain) {
        continue;
      }
      if (mayHaveCaller(entry)) {
        answer(entry, reason, /* always= */ false);
      } else {
        plain = entry.getClass();
      }
    }
  }
}
