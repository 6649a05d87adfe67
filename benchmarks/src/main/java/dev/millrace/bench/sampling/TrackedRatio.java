package dev.millrace.bench.sampling;

import dev.millrace.bench.result.Ratio;
import java.util.List;

/**
 * A ratio that a run tries to make precise. Sampling stops once its interval is narrow, and never
 * because the interval excludes 1. Its distance from 1 only decides which ratio gets rounds first.
 *
 * @param label names it within its case
 * @param entries the two whose forks it needs
 * @param weight how much it matters, where the budget cannot make every ratio precise
 * @param ratio its present estimate
 */
record TrackedRatio(String label, List<BuildContender> entries, double weight, Ratio ratio) {
  /** With fewer pairs, an interval is too often narrow by chance. {@code CoverageTest} chose it. */
  static final int FEWEST_PAIRS = 10;

  /** A ratio that lies so many margins from 1 is clear, whatever more rounds would show. */
  private static final double CLEAR_MARGINS = 3;

  /** A ratio that is too noisy to settle must not take the whole budget. */
  private static final double MOST_URGENCY = 3;

  boolean isPrecise(double precision) {
    return ratio.pairs() >= FEWEST_PAIRS && margin() <= Math.log1p(precision);
  }

  /** Returns how far the interval reaches from the estimate, on the scale of logarithms. */
  double margin() {
    return ratio
        .interval()
        .map(each -> Math.log(each.high() / ratio.estimate()))
        .orElse(Double.POSITIVE_INFINITY);
  }

  /**
   * Returns what one more pair is worth: most for a wide interval near 1, and nothing once it is
   * precise.
   */
  double gain(double precision) {
    if (isPrecise(precision)) {
      return 0;
    }
    double enough =
        Math.max(Math.log1p(precision), Math.abs(Math.log(ratio.estimate())) / CLEAR_MARGINS);
    // An interval from few pairs may be narrow by chance, so it counts as wider.
    double least = FEWEST_PAIRS / 2.0 / Math.max(1, ratio.pairs());
    double urgency = Math.min(MOST_URGENCY, Math.max(least, margin() / enough));
    return weight * urgency * urgency / Math.max(1, ratio.pairs());
  }
}
