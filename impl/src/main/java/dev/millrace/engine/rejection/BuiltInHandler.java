package dev.millrace.engine.rejection;

import java.util.concurrent.RejectedExecutionHandler;

/** One of Millrace's own rejection policies. A pool that has one may have to cancel futures. */
public interface BuiltInHandler extends RejectedExecutionHandler {
  /** Whether it waits for room, so that a task counts as rejected only if it throws. */
  boolean waits();

  /** Whether it runs the task outside the pool. */
  boolean runsElsewhere();

  /** Acts on a refused task. */
  void handle(Rejection rejection);
}
