package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/** What a diagnosis reads of one key. It takes no lock, so each value may be a little old. */
public interface KeyState {
  /** Whether it has as many tasks running as it may. */
  boolean isAtLimit();

  /** Returns the worker that last took one of its tasks. */
  @Nullable Thread lastWorker();
}
