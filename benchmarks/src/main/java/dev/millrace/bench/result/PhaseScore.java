package dev.millrace.bench.result;

import dev.millrace.bench.workload.service.Outcomes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One contender in one phase, over its rounds.
 *
 * @param perSecond the mean of its answers in time, or of its throughput
 * @param threads its mean number of threads
 * @param shares each round's score, where 1 is all that was possible; empty if the run lacks the
 *     best fixed size to divide by
 * @param outcomes what the callers of all rounds saw, if the timelines say
 */
public record PhaseScore(
    double perSecond, double threads, List<Double> shares, Optional<Outcomes> outcomes) {
  /** Returns the mean score, if there is one. */
  public OptionalDouble share() {
    return shares.stream().mapToDouble(Double::doubleValue).average();
  }
}
