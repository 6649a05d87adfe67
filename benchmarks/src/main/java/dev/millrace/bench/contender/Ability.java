package dev.millrace.bench.contender;

/** Something that a workload may need of a pool. A pool that lacks it skips that workload. */
public enum Ability {
  /** It keeps the given number of threads, and runs every task on them. */
  WORKERS("keeps no fixed set of workers"),
  /** Tasks can wait in it while every worker is busy. */
  QUEUE("has no queue"),
  /** It rejects a task when the given number are waiting. */
  BOUND("does not take the bound"),
  /** {@code execute} returns without waiting for the task, or for a worker to take it. */
  ASYNC("makes the submitter wait"),
  /** {@code shutdown} returns at once, and the waiting tasks still run. */
  DRAIN("cannot shut down and still run its backlog"),
  /** {@code shutdownNow} returns every task that never started. */
  HAND_BACK("does not hand its backlog back"),
  /** It keeps nothing for a key that has no tasks. */
  FORGET("keeps every key for ever, and would run out of memory");

  private final String lack;

  Ability(String lack) {
    this.lack = lack;
  }

  /** Returns what to say of a pool that lacks it, such as "has no queue". */
  public String lack() {
    return lack;
  }
}
