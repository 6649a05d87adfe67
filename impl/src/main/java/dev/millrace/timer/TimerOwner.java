package dev.millrace.timer;

import java.util.concurrent.RunnableScheduledFuture;

/** What a scheduled task asks of its scheduler. */
public interface TimerOwner {
  /** Returns where the task waits, and whose clock it goes by. */
  TimerQueue queue();

  /** Whether the scheduler's state and policies let the task run now. */
  boolean mayRun(RunnableScheduledFuture<?> task);

  /** Is told once that a task has been cancelled, with the entry that it was last given. */
  void cancelled(TimerEntry entry);

  /** Is told that a task has thrown, before its future shows that. */
  void failed(Throwable failure);

  /** Queues a periodic task's next run, or else cancels the task. */
  void reschedule(PeriodicTask task, TimerEntry next);
}
