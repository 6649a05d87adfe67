package dev.millrace.bench.result;

/**
 * A row that cannot pass, since it could not be judged.
 *
 * @param label its name
 * @param reason why, as a clause
 */
public record Unjudged(String label, String reason) {
  /** Returns both, for people. */
  public String describe() {
    return label + ": " + reason;
  }
}
