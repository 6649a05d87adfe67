package dev.millrace.bench.run;

/**
 * One observation: a contender on a case, in a JVM of its own.
 *
 * @param round counted from 1
 * @param plannedCase the case
 * @param contender the contender's id
 */
public record Fork(int round, PlannedCase plannedCase, String contender) {
  /** Returns the case and the contender, for people. */
  public String label() {
    return plannedCase.id() + " on " + contender;
  }
}
