package dev.millrace;

import java.util.List;

/** How a graceful shutdown ended. */
public final class ShutdownResult {
  private final boolean terminated;
  private final List<Runnable> unstarted;

  ShutdownResult(boolean terminated, List<Runnable> unstarted) {
    this.terminated = terminated;
    this.unstarted = List.copyOf(unstarted);
  }

  /** {@return whether the pool has ended} If not, a task has so far ignored its interrupt. */
  public boolean terminated() {
    return terminated;
  }

  /** {@return the submitted tasks that never started} Those that are futures are cancelled. */
  public List<Runnable> unstarted() {
    return unstarted;
  }

  @Override
  public String toString() {
    return (terminated ? "Terminated" : "Still running")
        + ", unstarted tasks = "
        + unstarted.size();
  }
}
