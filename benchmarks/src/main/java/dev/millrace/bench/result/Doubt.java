package dev.millrace.bench.result;

import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Finds the changes that may be a large loss, though the test cannot prove it.
 *
 * <p>A row's own interval cannot decide that: with two or three forks it is so wide that identical
 * builds would seldom pass. So a change is held against a limit, which is what ordinary noise
 * explains for so many forks and rows. Losses and errors are on the scale of logarithms. {@code
 * GateSimulationTest} checks the constants, with the noise of the published runs.
 */
final class Doubt {
  /** The standard deviation of a typical row's forks. */
  private static final double ORDINARY_NOISE = 0.075;

  /** Some rows are far noisier than the typical one, which gives chance such heavy tails. */
  private static final TDistribution CHANCE = new TDistribution(null, 5);

  /** The share of comparisons of identical builds that may have a row in doubt. */
  private static final double FALSE_DOUBTS = 0.01;

  /** Quiet inputs get a tighter limit: ordinary noise is at most so many times their median's. */
  private static final double MOST_OVER_MEDIAN = 4;

  /** A smaller loss is not large, and is left to the test. */
  private static final double LARGE_LOSS = Math.log(1.25);

  /** An estimate of a greater loss never passes, however many rows there are. */
  private static final double GROSS_LOSS = Math.log(2);

  private final double tolerated;

  /** How far chance can move a ratio of unit weight, in any one of the rows. */
  private final double reach;

  private Doubt(List<Change> tested, double threshold) {
    double median =
        new Median()
            .evaluate(tested.stream().mapToDouble(each -> error(each) / weight(each)).toArray());
    tolerated = Math.log1p(threshold);
    reach =
        Math.min(ORDINARY_NOISE, MOST_OVER_MEDIAN * median)
            * CHANCE.inverseCumulativeProbability(1 - FALSE_DOUBTS / tested.size());
  }

  /** Returns those that are in doubt, and are not regressions. */
  static List<Change> among(List<Change> changes, double threshold) {
    List<Change> tested =
        changes.stream().filter(each -> each.ratio().interval().isPresent()).toList();
    if (tested.isEmpty()) {
      return List.of();
    }
    Doubt doubt = new Doubt(tested, threshold);
    return tested.stream()
        .filter(each -> !each.regression(threshold) && doubt.mayBeLargeLoss(each))
        .toList();
  }

  private boolean mayBeLargeLoss(Change change) {
    double limit = Math.max(LARGE_LOSS, tolerated + reach * weight(change));
    double estimated = -Math.log(change.ratio().estimate());
    double worst = -Math.log(change.ratio().interval().orElseThrow().low());
    boolean seemsSlow = estimated / change.noise() > Math.min(limit, GROSS_LOSS);
    boolean tooNoisy = error(change) > limit && worst / change.noise() > limit;
    // Noise alone is no sign of a loss: a run must pass against itself.
    return estimated > tolerated && (seemsSlow || tooNoisy);
  }

  private static double error(Change change) {
    return change.ratio().standardError() / change.noise();
  }

  /** Returns the ratio's standard error for each unit of its forks' standard deviation. */
  private static double weight(Change change) {
    return Math.sqrt(1.0 / change.before().forks().size() + 1.0 / change.after().forks().size());
  }
}
