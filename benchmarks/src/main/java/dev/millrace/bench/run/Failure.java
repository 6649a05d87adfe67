package dev.millrace.bench.run;

/**
 * A fork that gave no result.
 *
 * @param round counted from 1
 * @param caseId the case's name
 * @param contender the contender's id
 * @param reason a few words, with nothing in them from the fork's own output
 */
public record Failure(int round, String caseId, String contender, String reason) {
  /** Returns whether this contender failed on this case. */
  boolean concerns(PlannedCase plannedCase, String contender) {
    return caseId.equals(plannedCase.id()) && this.contender.equals(contender);
  }

  /** Returns what failed, when and how, for people. */
  public String describe() {
    return caseId + " on " + contender + ", round " + round + ": " + reason;
  }
}
