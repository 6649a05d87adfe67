package dev.millrace.bench.workload;

/** How a case's tasks spend their time, which decides how many make a burst. */
public enum Tasks {
  /** The workload decides, and its burst is never changed. */
  OWN,
  /** They spin, as many at once as there are workers and cores. */
  SPIN,
  /** They spin, one at a time for each submitter. */
  CHAIN,
  /** They wait behind workers that are held, and only their submitters are timed. */
  HELD,
  /** They sleep, and a burst has four for each worker. */
  SLEEP,
  /** They spin, and arrive at a fixed rate. */
  PACED
}
