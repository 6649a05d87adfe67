package dev.millrace.policy;

/** The order in which a pool starts the tasks that wait. */
public enum Queueing {
  /** First in, first out. */
  FIFO,

  /** The highest {@link Prioritized#priority} first, and among equals the oldest. */
  PRIORITY,

  /**
   * No order. A task that a worker submits goes to that worker's lane, and idle workers steal. It
   * suits tasks that fan out, but no task may wait for another: this is no {@code
   * ForkJoinTask.join}.
   */
  WORK_STEALING
}
