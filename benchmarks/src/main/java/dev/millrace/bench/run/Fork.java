package dev.millrace.bench.run;

/**
 * One observation: a contender on a case, in a JVM of its own.
 *
 * @param round counted from 1
 * @param lineup the case
 * @param contender the contender's id
 */
public record Fork(int round, Lineup lineup, String contender) {
  /** Returns the case and the contender, for people. */
  public String label() {
    return lineup.id() + " on " + contender;
  }
}
