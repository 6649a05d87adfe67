package dev.millrace.timer;

/** When a periodic task's next run is due. */
public enum Rhythm {
  /** One period after the end of the last run. */
  FIXED_DELAY,
  /** One period after the last deadline, however long ago that was. */
  FIXED_RATE,
  /** At the first deadline of the fixed rate that comes after the start of the last run. */
  SKIPPING_MISSED_RUNS
}
