package dev.millrace.bench.result;

import java.util.List;
import java.util.OptionalDouble;

/**
 * One contender in one phase, over its rounds.
 *
 * @param perSecond the mean of its answers in time, or of its throughput
 * @param threads its mean number of threads
 * @param shares each round's score, where 1 is all that was possible; empty if the run lacks the
 *     best fixed size to divide by
 */
public record PhaseScore(double perSecond, double threads, List<Double> shares) {
  /** Returns the mean score, if there is one. */
  public OptionalDouble share() {
    return shares.stream().mapToDouble(Double::doubleValue).average();
  }
}
