package dev.millrace.bench.result;

/** One of the things that a row measures. */
public enum Metric {
  /** The headline figure: JMH's score, or the median wait. */
  SCORE,
  /** The wait that one task in a hundred exceeds. */
  P99,
  /** CPU time for one operation. */
  CPU,
  /** Heap allocation for one operation. */
  BYTES,
  /** Rejected tasks for each completed one. */
  REJECTIONS
}
