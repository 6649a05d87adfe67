package dev.millrace.task;

import dev.millrace.policy.DropReason;
import org.jspecify.annotations.Nullable;

/** A task that hides another's job: a timer, or a job that has left its pool. */
public interface JobHolder {
  /** Returns that job, or null once it can no longer be dropped. */
  @Nullable Job job();

  /** Drops that job. */
  void drop(DropReason reason);
}
