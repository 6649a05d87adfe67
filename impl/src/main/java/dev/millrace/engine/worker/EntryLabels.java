package dev.millrace.engine.worker;

import dev.millrace.task.Job;
import dev.millrace.task.Labels;
import dev.millrace.task.PoolFuture;
import dev.millrace.timer.ScheduledTask;

/** Finds the label of any entry that a queue can hold. */
public final class EntryLabels {
  private EntryLabels() {}

  /**
   * Returns the label, which {@link Labels} explains. It runs no user's code, and needs no memory.
   */
  public static Object of(Runnable entry) {
    if (entry instanceof PoolFuture<?> future) {
      return future.label();
    }
    if (entry instanceof Job job) {
      return job.label();
    }
    return entry instanceof ScheduledTask<?> timer ? timer.label() : Labels.of(entry);
  }
}
