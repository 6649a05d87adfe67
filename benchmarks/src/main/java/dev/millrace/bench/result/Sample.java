package dev.millrace.bench.result;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One metric, as each fork measured it.
 *
 * @param unit what the figures count
 * @param value the figure that stands for all the forks
 * @param forks one observation for each, at least one
 */
public record Sample(Unit unit, double value, List<Double> forks) {

  /** Returns a sample of scores. Their geometric mean stands for them, as it does in ratios. */
  static Sample ofScores(Unit unit, List<Double> forks) {
    double mean = forks.size() == 1 ? forks.get(0) : StatUtils.geometricMean(array(forks));
    return new Sample(unit, mean, forks);
  }

  /** Returns a sample of costs, which can be zero. Their mean stands for them. */
  static Sample ofCosts(Unit unit, List<Double> forks) {
    return new Sample(unit, StatUtils.mean(array(forks)), forks);
  }

  /** Returns how many times better this is than the baseline, unless a fork measured zero. */
  Optional<Ratio> over(Sample baseline) {
    return positive() && baseline.positive()
        ? Optional.of(Ratio.of(baseline.costs(), costs()))
        : Optional.empty();
  }

  /** Returns the 95% interval of the forks' geometric mean, if there are two forks. */
  public Optional<Interval> interval() {
    // Against a constant, Welch's interval is Student's.
    return positive() ? Ratio.of(array(forks), new double[] {1, 1}).interval() : Optional.empty();
  }

  private boolean positive() {
    return forks.stream().allMatch(fork -> fork > 0);
  }

  private double[] costs() {
    return forks.stream().mapToDouble(unit::cost).toArray();
  }

  private static double[] array(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
