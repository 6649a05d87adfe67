package dev.millrace.bench.result;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.inference.TTest;

/**
 * How many times faster a contender is than the baseline: above 1 is better.
 *
 * @param estimate the ratio of geometric means
 * @param interval on the logarithms: Student's for forks that pair, or else Welch's; empty unless
 *     both sides have two forks
 * @param standardError of the estimate's logarithm; 0 if there is no interval
 * @param pValue of the two-sided test on the same; 1 if there is no interval
 * @param pairs how many pairs of forks it rests on; 0 if the forks do not pair
 */
public record Ratio(
    double estimate, Optional<Interval> interval, double standardError, double pValue, int pairs) {
  private static final double UPPER_QUANTILE = 0.975;

  static Ratio of(double[] baselineTimes, double[] contenderTimes) {
    double[] baseline = Arrays.stream(baselineTimes).map(Math::log).toArray();
    double[] contender = Arrays.stream(contenderTimes).map(Math::log).toArray();
    double difference = StatUtils.mean(baseline) - StatUtils.mean(contender);
    if (baseline.length < 2 || contender.length < 2) {
      return new Ratio(Math.exp(difference), Optional.empty(), 0, 1, 0);
    }
    double margin = margin(baseline, contender);
    // With no spread on either side, the test divides by zero.
    double pValue = margin > 0 ? new TTest().tTest(baseline, contender) : difference == 0 ? 1 : 0;
    return new Ratio(
        Math.exp(difference),
        Optional.of(new Interval(Math.exp(difference - margin), Math.exp(difference + margin))),
        Math.sqrt(varianceOfMean(baseline) + varianceOfMean(contender)),
        pValue,
        0);
  }

  /** Returns the ratio from one observation of it for each pair of forks. */
  static Ratio ofPairs(double[] ratios) {
    // Against a constant, Welch's interval is Student's.
    Ratio ratio = of(ratios, new double[] {1, 1});
    return new Ratio(
        ratio.estimate, ratio.interval, ratio.standardError, ratio.pValue, ratios.length);
  }

  /** Returns what the interval allows one to say, if there is one. */
  public Optional<Verdict> verdict() {
    return interval.map(Interval::verdict);
  }

  /** Returns whether the interval gives this verdict. */
  public boolean is(Verdict verdict) {
    return verdict().equals(Optional.of(verdict));
  }

  /** Returns whether the interval allows no greater ratio than this. */
  public boolean isAtMost(double limit) {
    return interval.filter(ends -> ends.high() <= limit).isPresent();
  }

  private static double varianceOfMean(double[] values) {
    return StatUtils.variance(values) / values.length;
  }

  private static double margin(double[] first, double[] second) {
    double firstShare = varianceOfMean(first);
    double secondShare = varianceOfMean(second);
    double variance = firstShare + secondShare;
    if (variance == 0) {
      return 0;
    }
    double degreesOfFreedom =
        variance
            * variance
            / (firstShare * firstShare / (first.length - 1)
                + secondShare * secondShare / (second.length - 1));
    return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(UPPER_QUANTILE)
        * Math.sqrt(variance);
  }
}
