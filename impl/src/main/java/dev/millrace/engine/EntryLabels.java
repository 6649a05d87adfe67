package dev.millrace.engine;

import dev.millrace.task.Labels;
import dev.millrace.task.QueuedTask;
import dev.millrace.task.SpinningFuture;
import dev.millrace.timer.ScheduledTask;

/** Finds the label of any entry that a queue can hold. */
public final class EntryLabels {
  private EntryLabels() {}

  /**
   * Returns the label, which {@link Labels} explains. It runs no user's code, and needs no memory.
   */
  public static Object of(Runnable entry) {
    if (entry instanceof SpinningFuture<?> future) {
      return future.label();
    }
    if (entry instanceof QueuedTask queued) {
      return queued.label();
    }
    return entry instanceof ScheduledTask<?> timer ? timer.label() : Labels.of(entry);
  }
}
