package dev.millrace.bench.result;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How many times faster a contender is than the baseline: above 1 is better.
 *
 * @param estimate the ratio of geometric means
 * @param interval Welch's, on the logarithms of fork means; empty unless both sides have two forks
 */
public record Ratio(double estimate, Optional<Interval> interval) {
  private static final double UPPER_QUANTILE = 0.975;

  static Ratio of(double[] baselineTimes, double[] contenderTimes) {
    double[] baseline = Arrays.stream(baselineTimes).map(Math::log).toArray();
    double[] contender = Arrays.stream(contenderTimes).map(Math::log).toArray();
    double difference = StatUtils.mean(baseline) - StatUtils.mean(contender);
    if (baseline.length < 2 || contender.length < 2) {
      return new Ratio(Math.exp(difference), Optional.empty());
    }
    double margin = margin(baseline, contender);
    return new Ratio(
        Math.exp(difference),
        Optional.of(new Interval(Math.exp(difference - margin), Math.exp(difference + margin))));
  }

  private static double margin(double[] first, double[] second) {
    double firstShare = StatUtils.variance(first) / first.length;
    double secondShare = StatUtils.variance(second) / second.length;
    double variance = firstShare + secondShare;
    if (variance == 0) {
      return 0;
    }
    double degreesOfFreedom =
        variance
            * variance
            / (firstShare * firstShare / (first.length - 1)
                + secondShare * secondShare / (second.length - 1));
    return new TDistribution(degreesOfFreedom).inverseCumulativeProbability(UPPER_QUANTILE)
        * Math.sqrt(variance);
  }
}
