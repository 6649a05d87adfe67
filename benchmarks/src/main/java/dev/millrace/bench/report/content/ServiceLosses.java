package dev.millrace.bench.report.content;

import dev.millrace.bench.report.PhaseFigures;
import dev.millrace.bench.result.ServiceResult;
import dev.millrace.bench.run.PlannedCase;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The losses in a service case. It has no intervals, so a loss is a gap of a certain size. */
record ServiceLosses(ServiceScores scores) {
  /** Typical waits that are no further apart count as level. */
  private static final double LEVEL_WAIT = 1.25;

  /** Returns a pool's loss to another by the worst phase of each. */
  Optional<Loss> inWorstPhase(String own, String other) {
    return ofShares(own, other, "worst phase", scores.score(own), scores.score(other));
  }

  /**
   * Returns a pool's largest loss: in any phase to any rival, or in its wait to a rival that scores
   * as well. One that answers fewer callers has short waits for that reason alone.
   */
  Optional<Loss> largestOf(String own, List<String> rivals, List<String> level) {
    return Stream.concat(
            rivals.stream().flatMap(other -> inPhases(own, other)),
            level.stream().flatMap(other -> inWait(own, other).stream()))
        .min(Loss.LARGEST_FIRST);
  }

  private Stream<Loss> inPhases(String own, String other) {
    ServiceResult result = scores.result();
    return IntStream.range(0, result.phases().size())
        .mapToObj(
            phase ->
                ofShares(
                    own,
                    other,
                    "phase “" + result.phases().get(phase).name() + "”",
                    result.scores(own).get(phase).share().orElse(Double.NaN),
                    result.scores(other).get(phase).share().orElse(Double.NaN)))
        .flatMap(Optional::stream);
  }

  private Optional<Loss> ofShares(
      String own, String other, String where, double ours, double theirs) {
    String statement =
        "%s scores %s where %s scores %s"
            .formatted(
                PoolNames.of(own),
                PhaseFigures.share(ours),
                PoolNames.of(other),
                PhaseFigures.share(theirs));
    return Optional.of(loss(own, where, statement, theirs / ours))
        .filter(any -> scores.isClearlyAbove(theirs, ours));
  }

  private Optional<Loss> inWait(String own, String other) {
    double factor =
        scores.typicalWait(own).orElse(Double.NaN) / scores.typicalWait(other).orElse(Double.NaN);
    String statement =
        PoolNames.of(own)
            + " is "
            + PageFormat.times(factor)
            + " later than "
            + PoolNames.of(other);
    return Optional.of(loss(own, "typical wait", statement, factor))
        .filter(any -> factor > LEVEL_WAIT && Double.isFinite(factor));
  }

  private Loss loss(String own, String where, String statement, double factor) {
    PlannedCase plannedCase = scores.result().plannedCase();
    return new Loss(
        own,
        plannedCase,
        CaseNames.of(plannedCase, where),
        statement,
        factor,
        /* kernels= */ false);
  }
}
