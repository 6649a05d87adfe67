package dev.millrace.monitor;

import java.util.List;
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

  /** {@return the keys that have tasks, or -1 unless the pool has {@code perKey}} */
  int getKeys();

  /** {@return how many of the waiting tasks wait for others of their keys} */
  int getWaitingForKey();

  /** {@return the most that the waiting tasks may weigh, or -1 if that bound is off} */
  long getQueueWeight();

  /** {@return what they weigh now, or -1 unless the pool has a weigher} */
  long getQueuedWeight();

  /** {@return how many of the rejected tasks could not have started by their own deadlines} */
  long getTooLate();

  /** {@return whether each task gets a new virtual thread} */
  boolean isVirtualThreads();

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

  /** {@return the longest wait in a burst, or -1 unless the pool sheds load} */
  double getShedLoadMillis();

  /** {@return whether it is overloaded, so that {@code shedLoad} keeps its queue short} */
  boolean isShedding();

  /** {@return how many of the rejected tasks {@code shedLoad} refused} */
  long getShed();

  /**
   * {@return the longest predicted wait with which a task is accepted, or -1 if that bound is off}
   */
  double getRejectIfWaitExceedsMillis();

  /** {@return the longest wait after which a task is still run, or -1 if that bound is off} */
  double getExpireAfterMillis();

  /** {@return the longest run before a task is interrupted, or -1 if that bound is off} */
  double getInterruptAfterMillis();

  /** {@return how long a new task would wait, or -1 if the pool does not predict that} */
  double getPredictedWaitMillis();

  /** {@return the tasks that were dropped because they had waited too long} */
  long getExpired();

  /** {@return the tasks that had waited too long, and had to run all the same} */
  long getLate();

  /** {@return the tasks that were interrupted because they had run too long} */
  long getInterrupted();

  /** {@return the most threads that it allows itself at present, or -1 unless it sizes itself} */
  int getTargetThreads();

  /** {@return why that target last moved, or an empty string unless it sizes itself} */
  String getSizingReason();

  /**
   * Changes any of the limits, or else throws and changes none.
   *
   * @param limits keys and values of {@code PoolLimits.with}, separated by commas, as in {@code
   *     maxThreads=64, expireAfter=2s}
   */
  void changeLimits(String limits);

  /** {@return how long the oldest waiting task has waited, or -1 unless the pool is timed} */
  double getOldestWaitMillis();

  /** {@return how long the oldest running task has run, or -1 unless the pool is timed} */
  double getLongestRunMillis();

  /** {@return a line for each running task} */
  List<String> running();

  /** {@return the text of a {@link Diagnosis}} */
  String diagnose();
}
