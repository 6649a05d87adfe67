package dev.millrace.engine;

import java.util.function.Consumer;

/** What the engine reports to monitoring, whose package lies above this one. */
public interface TaskListener {
  /** Runs a queue's entry on the calling worker, and may time it. */
  void run(Runnable entry);

  /**
   * Returns what to call when a task throws. Futures keep it, so it must not refer to their pool.
   */
  Consumer<Throwable> failures();

  /** Counts a task that was rejected. */
  void rejected();

  /** Runs once, after the pool's own {@code terminated} hook. */
  void terminated();
}
