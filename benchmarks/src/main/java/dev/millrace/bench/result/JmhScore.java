package dev.millrace.bench.result;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A score as JMH itself gave it, in the standard unit and for one call.
 *
 * @param unit what it counts
 * @param value the arithmetic mean of all iterations, or of all samples
 * @param error half the width of JMH's 99.9% interval; JMH gives none for under three iterations
 */
public record JmhScore(Unit unit, double value, OptionalDouble error) {
  /** Says why a score of several forks is not JMH's. */
  public static final String WHY_IT_DIFFERS =
      "A score here is the geometric mean of the forks, so that it agrees with the ratios. JMH's is the arithmetic mean of all iterations, so the two part where the forks disagree.";

  /** Less than this does not show in three digits. */
  private static final double NEGLIGIBLE = 0.0005;

  /** Returns whether a reader could see that the figure of this sample is another. */
  public boolean differsFrom(Sample sample) {
    return Math.abs(sample.value() / value - 1) > NEGLIGIBLE;
  }

  /** Returns JMH's interval, unless it reaches down to zero, which no score can. */
  public Optional<Interval> interval() {
    return error.stream()
        .filter(each -> each < value)
        .mapToObj(each -> new Interval(value - each, value + each))
        .findFirst();
  }
}
