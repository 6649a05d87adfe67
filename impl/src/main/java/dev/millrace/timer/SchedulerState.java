package dev.millrace.timer;

/** What {@link TimerPolicies} needs from the engine, whose package lies above this one. */
public interface SchedulerState {
  /** Whether the scheduler has stopped accepting tasks. */
  boolean isShutdown();

  /** Whether its workers have stopped taking tasks from the queue, too. */
  boolean isStopped();

  /** Reports that a task was queued without going through admission, so it may need a worker. */
  void tasksAdded();

  /** Reports that tasks were removed from the queue, so the scheduler may be able to terminate. */
  void tasksRemoved();
}
