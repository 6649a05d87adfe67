package dev.millrace.engine.worker;

/** Where a pool is in its life. It only moves down this list. */
public enum Phase {
  /** Accepts tasks and runs them. */
  RUNNING,
  /** Accepts no more, but runs those it has. */
  SHUTDOWN,
  /** Takes nothing more from the queue, and has interrupted its workers. */
  STOP,
  /** Has no workers left, and is running the {@code terminated} hook. */
  TIDYING,
  /** Is done. */
  TERMINATED;

  /** Whether the pool has shut down, but has not yet terminated. */
  public boolean isTerminating() {
    return this != RUNNING && this != TERMINATED;
  }

  /** Whether workers have stopped taking tasks from the queue. */
  public boolean isStopped() {
    return this != RUNNING && this != SHUTDOWN;
  }
}
