package dev.millrace.monitor;

import java.util.Map;

/**
 * A pool over JMX, as {@code dev.millrace:type=Pool,name=NAME}. A name with special characters is
 * quoted, and one that is taken gets {@code ,instance=2} and so on. {@link PoolStats} explains the
 * attributes. Millrace implements this, and may add methods.
 */
public interface PoolMXBean {
  /** {@return where it is in its life} */
  String getState();

  /** {@return the threads that it keeps when idle} */
  int getCoreThreads();

  /** {@return the most threads that it may have} */
  int getMaxThreads();

  /** {@return the most tasks that may wait} */
  int getQueueCapacity();

  /** {@return how long an idle thread waits for a task before it ends} */
  long getKeepAliveMillis();

  /** {@return the threads that it has} */
  int getThreads();

  /** {@return the threads that are running a task} */
  int getActiveThreads();

  /** {@return the most threads that it has had at once} */
  int getLargestThreads();

  /** {@return the tasks that wait} */
  int getQueueDepth();

  /** {@return the tasks that it has accepted} */
  long getSubmitted();

  /** {@return the tasks that have ended} */
  long getCompleted();

  /** {@return the tasks that threw} */
  long getFailed();

  /** {@return the tasks that it has refused} */
  long getRejected();

  /**
   * {@return p50, p90, p99 and p99.9 of the queue wait, in milliseconds; empty unless it is timed}
   */
  Map<String, Double> getQueueWaitMillis();

  /** {@return the same percentiles of the run time} */
  Map<String, Double> getRunTimeMillis();

  /**
   * Changes the limits, or else throws and changes none.
   *
   * @param coreThreads the threads to keep when idle
   * @param maxThreads the most threads
   * @param queueCapacity the most tasks that may wait
   */
  void resize(int coreThreads, int maxThreads, int queueCapacity);
}
