package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.contender.SizingPools;
import dev.millrace.bench.result.ServiceResult;
import dev.millrace.bench.run.PlannedCase;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Ranks the contenders of a service case by their worst phase, since a mean would hide a collapse.
 *
 * @param input the run
 * @param result its timelines of the case
 */
record ServiceScores(Input input, ServiceResult result) {
  /** Scores that are no further apart count as level. */
  private static final double LEVEL = 0.05;

  static Optional<ServiceScores> of(Input input, PlannedCase plannedCase) {
    return input.results().services().stream()
        .filter(result -> result.plannedCase().id().equals(plannedCase.id()))
        .findFirst()
        .map(result -> new ServiceScores(input, result));
  }

  /**
   * Returns those that have a score and one of these roles, best first. The best fixed size is left
   * out: it is chosen for each phase with hindsight, which no user can do.
   */
  List<String> ranking(Role... roles) {
    return input.idsWithRole(roles).stream()
        .filter(id -> !id.equals(SizingPools.BEST_FIXED) && worstPhase(id).isPresent())
        .sorted(Comparator.comparingDouble(this::score).reversed())
        .toList();
  }

  /** Answers beyond the capacity come from serving a backlog late, so they are no gain. */
  boolean isClearlyAbove(double score, double other) {
    return (result.sizing() ? score : Math.min(1, score)) - other > LEVEL;
  }

  /** Returns the score of one who is ranked. */
  double score(String id) {
    return worstPhase(id).orElseThrow();
  }

  /** Returns the mean over the phases of its answers' median wait, in microseconds, if known. */
  OptionalDouble typicalWait(String id) {
    return result.scores(id).stream()
        .flatMap(phase -> phase.outcomes().stream())
        .filter(seen -> seen.answered().count() > 0)
        .mapToLong(seen -> seen.answered().percentile(50))
        .average();
  }

  private OptionalDouble worstPhase(String id) {
    return result.scores(id).stream().flatMapToDouble(phase -> phase.share().stream()).min();
  }
}
