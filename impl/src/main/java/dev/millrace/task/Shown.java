package dev.millrace.task;

/** What users are given of a task that leaves a pool without being run. */
public enum Shown {
  /** What the JDK's pool would give, which under a Java agent may be its wrapper. */
  AS_IN_JDK,

  /** The submitted object. */
  SUBMITTED,

  /** What the decorators made of it. */
  DECORATED
}
