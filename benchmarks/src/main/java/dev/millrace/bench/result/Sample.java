package dev.millrace.bench.result;

import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The forks of one contender on one case.
 *
 * @param forks one observation for each, at least one
 */
public record Sample(List<Observation> forks) {
  /** Returns the geometric mean of the time per operation, which is what ratios compare. */
  public double nanos() {
    return StatUtils.geometricMean(times());
  }

  /** Returns the mean CPU time per operation, if the case measures it. */
  public OptionalDouble cpuNanos() {
    return forks.stream().flatMapToDouble(fork -> fork.cpuNanos().stream()).average();
  }

  /** Returns the mean heap allocation per operation, if the case measures it. */
  public OptionalDouble bytes() {
    return forks.stream().flatMapToDouble(fork -> fork.bytes().stream()).average();
  }

  /** Returns how many times faster this is than the baseline. */
  public Ratio over(Sample baseline) {
    return Ratio.of(baseline.times(), times());
  }

  private double[] times() {
    return forks.stream().mapToDouble(Observation::nanos).toArray();
  }
}
