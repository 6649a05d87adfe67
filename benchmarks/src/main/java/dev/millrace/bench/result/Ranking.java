package dev.millrace.bench.result;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts the rows of one case in order. */
public final class Ranking {
  private Ranking() {}

  /**
   * Returns those that have the metric, best first. Where contenders ran different rounds, their
   * scores saw different states of the machine, so they are ordered by their paired ratios to the
   * baseline.
   */
  public static List<Row> bestFirst(
      List<Row> rows, Metric metric, RunDescription run, PlannedCase plannedCase) {
    List<Row> measured = rows.stream().filter(row -> row.sample(metric).isPresent()).toList();
    Optional<Sample> baseline =
        measured.stream()
            .filter(
                row ->
                    run.lastRound() > run.rounds()
                        && row.member().equals(run.baselineOf(plannedCase)))
            .findFirst()
            .flatMap(row -> row.sample(metric));
    return measured.stream()
        .sorted(Comparator.comparingDouble(row -> cost(row.sample(metric).orElseThrow(), baseline)))
        .toList();
  }

  /** Returns the fastest that counts as a peer, unless the baseline is the only one. */
  public static Optional<Row> bestPeer(
      List<Row> rows, RunDescription run, PlannedCase plannedCase) {
    return bestPeer(rows, Metric.SCORE, run, plannedCase);
  }

  /** Returns the same on any metric. */
  public static Optional<Row> bestPeer(
      List<Row> rows, Metric metric, RunDescription run, PlannedCase plannedCase) {
    List<Row> peers =
        bestFirst(rows, metric, run, plannedCase).stream()
            .filter(row -> run.contender(row.member()).filter(ContenderInfo::peer).isPresent())
            .toList();
    boolean contested =
        peers.stream()
            .anyMatch(row -> run.contender(row.member()).orElseThrow().role() == Role.PEER);
    return contested ? Optional.of(peers.get(0)) : Optional.empty();
  }

  private static double cost(Sample own, Optional<Sample> baseline) {
    return baseline
        .flatMap(other -> own.over(other).map(ratio -> other.value() / ratio.estimate()))
        .orElse(own.value());
  }
}
