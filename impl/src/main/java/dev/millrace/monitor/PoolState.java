package dev.millrace.monitor;

/** Where a pool is in its life. */
public enum PoolState {
  /** It accepts tasks. */
  RUNNING,

  /** It accepts no more, and has not yet ended. */
  SHUTTING_DOWN,

  /** It has ended. */
  TERMINATED
}
