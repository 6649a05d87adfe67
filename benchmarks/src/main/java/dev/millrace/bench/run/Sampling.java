package dev.millrace.bench.run;

import java.time.Duration;

/**
 * The plan of a run that adds rounds where they are needed, and how far it has come.
 *
 * @param precision how far, as a fraction, a ratio's 95% interval may reach from its estimate
 * @param budgetMillis how long the run may measure
 * @param spentMillis how long it has measured, over all its starts
 * @param lastRound the highest round that any case has begun
 */
public record Sampling(double precision, long budgetMillis, long spentMillis, int lastRound) {
  /** Checks the figures, since they are read from users' folders. */
  public Sampling {
    if (!(precision > 0) || lastRound > RunDescription.MAX_ROUNDS) {
      throw new IllegalArgumentException(
          "precision must be above 0, and lastRound at most " + RunDescription.MAX_ROUNDS);
    }
  }

  /** Returns the time that is left, which is negative if the budget has been passed. */
  public Duration left() {
    return Duration.ofMillis(budgetMillis - spentMillis);
  }

  Sampling after(Duration spent, int round) {
    return new Sampling(
        precision, budgetMillis, spentMillis + spent.toMillis(), Math.max(lastRound, round));
  }
}
