package dev.millrace;

import dev.millrace.engine.GracefulShutdown;
import java.util.List;

/** How a graceful shutdown ended. */
public final class ShutdownResult {
  private final boolean terminated;
  private final boolean interrupted;
  private final List<Runnable> unstarted;

  ShutdownResult(GracefulShutdown.Result result) {
    this.terminated = result.terminated();
    this.interrupted = result.interrupted();
    this.unstarted = List.copyOf(result.unstarted());
  }

  /**
   * {@return whether the pool has ended} If not, a task has so far ignored its interrupt, or the
   * caller is one of the pool's own tasks.
   */
  public boolean terminated() {
    return terminated;
  }

  /**
   * {@return whether the time ran out on running tasks, which this shutdown then interrupted} If
   * not, every task that started was allowed to finish.
   */
  public boolean interrupted() {
    return interrupted;
  }

  /**
   * {@return the submitted tasks that never started} Those that are futures have been cancelled,
   * and each {@link dev.millrace.policy.Droppable} has been told. A stage of a {@code
   * CompletableFuture} is untouched, and completes if another executor runs it.
   */
  public List<Runnable> unstarted() {
    return unstarted;
  }

  @Override
  public String toString() {
    return (terminated ? "Terminated" : "Still running")
        + ", unstarted tasks = "
        + unstarted.size()
        + (interrupted ? ", running tasks were interrupted" : "");
  }
}
