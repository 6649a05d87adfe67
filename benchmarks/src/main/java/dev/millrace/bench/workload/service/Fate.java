package dev.millrace.bench.workload.service;

/**
 * What became of one request. Times are in seconds from the start of the first phase.
 *
 * @param kind how it left the pool
 * @param leftAt when it started, or was turned away
 * @param answeredAt when its caller had the answer; infinite if there was none
 */
record Fate(Kind kind, double leftAt, double answeredAt) {
  enum Kind {
    RAN,
    /** The pool's handler got it, or {@code execute} threw. */
    REJECTED,
    /** The pool accepted it, and later told it that it would not run. */
    DROPPED,
    /** The pool passed it over, and told nobody. */
    SKIPPED
  }

  static Fate unanswered(Kind kind, double leftAt) {
    return new Fate(kind, leftAt, Double.POSITIVE_INFINITY);
  }
}
