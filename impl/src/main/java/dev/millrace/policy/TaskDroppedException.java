package dev.millrace.policy;

import java.util.concurrent.RejectedExecutionException;

/**
 * Completes the future from {@code submitCompletable} if its task will never run. It is a kind of
 * rejection, so code that answers those with "try later" covers it too.
 */
public final class TaskDroppedException extends RejectedExecutionException {
  private static final long serialVersionUID = 1;

  /** Why the task was dropped. */
  private final DropReason reason;

  /**
   * Makes an exception that says why.
   *
   * @param pool the pool's name, which may be empty
   * @param reason why it dropped the task
   */
  public TaskDroppedException(String pool, DropReason reason) {
    super(
        "A task was dropped by "
            + (pool.isEmpty() ? "its pool" : "pool \"" + pool + "\"")
            + switch (reason) {
              case EXPIRED ->
                  ": it expired, having waited longer than expireAfter or its own deadline allows";
              case DISCARDED -> ": it was discarded";
              case SHUTDOWN -> ": a shutdown came before it could start";
            });
    this.reason = reason;
  }

  /** {@return why the task was dropped} */
  public DropReason reason() {
    return reason;
  }
}
