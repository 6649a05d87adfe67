package dev.millrace.bench.result;

/**
 * The 95% confidence interval of a ratio or a mean.
 *
 * @param low its lower end
 * @param high its upper end
 */
public record Interval(double low, double high) {
  private static final double SAME_WITHIN = 1.05;

  /** Returns what the interval of a ratio allows one to say. */
  Verdict verdict() {
    if (low >= 1 / SAME_WITHIN && high <= SAME_WITHIN) {
      return Verdict.SAME;
    }
    if (low > 1) {
      return Verdict.FASTER;
    }
    return high < 1 ? Verdict.SLOWER : Verdict.INCONCLUSIVE;
  }
}
