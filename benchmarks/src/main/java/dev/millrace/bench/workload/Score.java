package dev.millrace.bench.workload;

/** What counts as a case's result. Run folders hold these names, so none is ever renamed. */
public enum Score {
  /** JMH's score, as the time for one operation. */
  TIME,
  /** How long tasks waited, from a histogram. JMH's score is only the length of the schedule. */
  WAIT,
  /**
   * CPU and bytes alone, since the case itself fixes how long it takes. A service case also has a
   * timeline, which is its result.
   */
  COST
}
