package dev.millrace.policy;

/** The order in which a pool starts the tasks that wait. */
public enum Queueing {
  /** First in, first out. */
  FIFO,

  /** The highest {@link Prioritized#priority} first, and among equals the oldest. */
  PRIORITY,

  /**
   * No order. A task that a worker submits goes to that worker's own queue, and idle workers take
   * tasks from the others' queues. It suits tasks that submit more tasks. No task may wait for
   * another, since there is nothing like {@code ForkJoinTask.join}.
   */
  WORK_STEALING
}
