package dev.millrace.bench.result;

import java.util.Optional;

/**
 * One of the figures of a row on which two inputs are compared.
 *
 * @param name what tells it from the row's others; empty for a plain score
 * @param sample its forks, unless they lack it
 * @param floor what a smaller value counts as, since a ratio of two values near 0 means nothing
 * @param noise how many times noisier than a score such a figure is
 */
public record JudgedFigure(String name, Optional<Sample> sample, double floor, double noise) {
  /**
   * A few stalls decide a p99. In the published runs, its forks differ about so many times more
   * than those of the noisier scores.
   */
  private static final double TAIL_NOISE = 8;

  static JudgedFigure of(String name, Optional<Sample> sample) {
    return withFloor(name, sample, 0);
  }

  static JudgedFigure withFloor(String name, Optional<Sample> sample, double floor) {
    return new JudgedFigure(name, sample, floor, 1);
  }

  static JudgedFigure ofTail(String name, Optional<Sample> sample) {
    return new JudgedFigure(name, sample, 0, TAIL_NOISE);
  }

  /** Returns how many times better this is than the other, unless a fork has no usable value. */
  public Optional<Ratio> over(JudgedFigure before) {
    double least = Math.max(floor, before.floor);
    return sample.flatMap(
        own -> before.sample.flatMap(old -> own.atLeast(least).over(old.atLeast(least))));
  }
}
