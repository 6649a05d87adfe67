package dev.millrace.monitor;

/**
 * A pool or a scheduler that can describe itself. Millrace implements this, and may add methods.
 */
public interface MonitoredPool {
  /**
   * {@return the present statistics} It takes no lock that workers need, unless the pool was given
   * a queue of another kind whose {@code size} does.
   */
  PoolStats stats();

  /**
   * Has an action run once, after the pool's {@code terminated} hook, or at once if that is past.
   * Termination waits for it, and what it throws then is logged. By default nothing happens, so a
   * wrapper around a pool should pass this on.
   *
   * @param action cleans up after the pool
   * @return what withdraws the action
   */
  default Runnable onTermination(Runnable action) {
    return () -> {};
  }
}
