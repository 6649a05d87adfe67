package dev.millrace.policy;

/** Why a pool will never run a task. */
public enum DropReason {
  /** It waited longer than the pool's {@code expireAfter}, or its own deadline, allows. */
  EXPIRED,
  /** A rejection policy dropped it, or {@code beforeExecute} threw. */
  DISCARDED,
  /** The pool shut down before it could start. */
  SHUTDOWN
}
