package dev.millrace.bench.sampling;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ranking;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.RowPair;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the ratios of one case that a run tries to make precise. */
final class TrackedRatios {
  // Millrace or a user's pool over the baseline, or over its other build, weighs 1.
  private static final double OVER_BEST_PEER = 0.3;
  private static final double NOISE = 0.3;
  private static final double OTHER = 0.03;

  /** The main workloads come before the other kinds of pool. */
  private static final double OTHER_KIND = 0.3;

  private final RunDescription run;
  private final PlannedCase plannedCase;
  private final List<List<Row>> sides;
  private final List<TrackedRatio> found = new ArrayList<>();

  private TrackedRatios(RunDescription run, PlannedCase plannedCase, List<List<Row>> sides) {
    this.run = run;
    this.plannedCase = plannedCase;
    this.sides = sides;
  }

  /** Returns the ratios, given each build's rows of that case. */
  static List<TrackedRatio> of(RunDescription run, PlannedCase plannedCase, List<List<Row>> sides) {
    TrackedRatios ratios = new TrackedRatios(run, plannedCase, sides);
    if (sides.size() > 1) {
      ratios.addAcrossBuilds();
    } else {
      ratios.addWithinBuild();
    }
    return ratios.found;
  }

  private void addAcrossBuilds() {
    for (Row now : sides.get(0)) {
      row(1, now.member())
          .filter(old -> new RowPair(old, now).comparable())
          .ifPresent(old -> add(now.member(), now, 1, old, 1));
    }
  }

  private void addWithinBuild() {
    List<Row> rows = sides.get(0);
    Optional<Row> baseline = row(0, run.baselineOf(plannedCase));
    Optional<Row> bestPeer =
        Ranking.bestPeer(rows, run, plannedCase)
            .filter(row -> !row.member().equals(run.baselineOf(plannedCase)));

    for (Row row : rows) {
      Role role = run.contender(row.member()).map(ContenderInfo::role).orElse(Role.PEER);
      boolean main = role == Role.SUBJECT || role == Role.PLUGIN;
      double weight = main ? 1 : role == Role.NOISE ? NOISE : OTHER;
      baseline
          .filter(other -> !other.member().equals(row.member()))
          .ifPresent(other -> add(row.member(), row, 0, other, weight));
      bestPeer
          .filter(any -> main)
          .ifPresent(
              peer -> add(row.member() + " over " + peer.member(), row, 0, peer, OVER_BEST_PEER));
    }
  }

  /** A p99 is not tracked. It depends on a few stalls, so no budget would make it precise. */
  private void add(String label, Row own, int otherSide, Row other, double ownWeight) {
    double weight = plannedCase.general() ? ownWeight : ownWeight * OTHER_KIND;
    List<BuildContender> entries =
        List.of(new BuildContender(0, own.member()), new BuildContender(otherSide, other.member()));
    own.over(other, Metric.SCORE)
        .ifPresent(ratio -> found.add(new TrackedRatio(label, entries, weight, ratio)));
    if (plannedCase.score() == Score.WAIT) {
      own.over(other, Metric.CPU)
          .ifPresent(ratio -> found.add(new TrackedRatio(label + " CPU", entries, weight, ratio)));
    }
  }

  private Optional<Row> row(int side, String contender) {
    return sides.get(side).stream().filter(row -> row.member().equals(contender)).findFirst();
  }
}
