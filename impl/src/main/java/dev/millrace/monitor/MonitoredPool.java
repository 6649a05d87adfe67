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
}
