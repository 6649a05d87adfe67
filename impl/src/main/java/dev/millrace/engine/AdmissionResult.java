package dev.millrace.engine;

/** How a submitter's wait for room ended. */
enum AdmissionResult {
  /** The pool has accepted the task. */
  ACCEPTED,
  /** Time ran out, or the pool has shut down. */
  REFUSED,
  /** The submitter is a worker, and all the others are waiting too, so nobody could make room. */
  LAST_WORKER
}
