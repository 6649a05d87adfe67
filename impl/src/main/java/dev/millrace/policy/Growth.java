package dev.millrace.policy;

/** What a pool does with a task when its core threads are busy. */
public enum Growth {
  /**
   * The JDK's order: start a thread up to the core size, else queue, and only when the queue is
   * full start a thread up to the maximum.
   */
  QUEUE_FIRST,

  /**
   * Use an idle thread, else start one up to the maximum, and only then queue. Threads beyond the
   * core end after the keep-alive time, even while a light load goes on.
   */
  THREADS_FIRST
}
