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
 * @param rounds when each was measured
 */
public record Sample(Unit unit, double value, List<Double> forks, Rounds rounds) {
  Sample(Unit unit, double value, List<Double> forks) {
    this(unit, value, forks, Rounds.UNPAIRED);
  }

  /** Returns a sample of times, one for each of these rounds. */
  public static Sample ofTimes(List<Double> nanos, Rounds rounds) {
    return ofScores(Unit.NANOS, nanos).in(rounds);
  }

  /** Returns this with its rounds, unless some fork lacks the metric. */
  Sample in(Rounds measured) {
    return measured.numbers().size() == forks.size()
        ? new Sample(unit, value, forks, measured)
        : this;
  }

  /** Returns a sample of scores. Their geometric mean stands for them, as it does in ratios. */
  static Sample ofScores(Unit unit, List<Double> forks) {
    double mean = forks.size() == 1 ? forks.get(0) : StatUtils.geometricMean(array(forks));
    return new Sample(unit, mean, forks);
  }

  /** Returns a sample of costs, which can be zero. Their mean stands for them. */
  static Sample ofCosts(Unit unit, List<Double> forks) {
    return new Sample(unit, StatUtils.mean(array(forks)), forks);
  }

  /** Returns this with no fork below a value. */
  Sample atLeast(double floor) {
    return ofCosts(unit, forks.stream().map(fork -> Math.max(floor, fork)).toList()).in(rounds);
  }

  /** Returns how many times better this is than the baseline, unless a fork measured zero. */
  public Optional<Ratio> over(Sample baseline) {
    if (!positive() || !baseline.positive()) {
      return Optional.empty();
    }
    List<Integer> shared = rounds.sharedWith(baseline.rounds);
    return Optional.of(
        shared.size() < 2
            ? Ratio.of(baseline.costs(), costs())
            : Ratio.ofPairs(
                shared.stream()
                    .mapToDouble(round -> baseline.costIn(round) / costIn(round))
                    .toArray()));
  }

  /** Returns the 95% interval of the forks' geometric mean, if there are two forks. */
  public Optional<Interval> interval() {
    return positive() ? Ratio.ofPairs(array(forks)).interval() : Optional.empty();
  }

  private boolean positive() {
    return forks.stream().allMatch(fork -> fork > 0);
  }

  private double costIn(int round) {
    return unit.cost(forks.get(rounds.numbers().indexOf(round)));
  }

  private double[] costs() {
    return forks.stream().mapToDouble(unit::cost).toArray();
  }

  private static double[] array(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
