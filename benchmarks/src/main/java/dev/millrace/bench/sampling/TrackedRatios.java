package dev.millrace.bench.sampling;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ranking;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.Entrant;
import dev.millrace.bench.run.Lineup;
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
  private final Lineup lineup;
  private final List<List<Row>> sides;
  private final List<TrackedRatio> found = new ArrayList<>();

  private TrackedRatios(RunDescription run, Lineup lineup, List<List<Row>> sides) {
    this.run = run;
    this.lineup = lineup;
    this.sides = sides;
  }

  /** Returns them, given each build's rows of that case. */
  static List<TrackedRatio> of(RunDescription run, Lineup lineup, List<List<Row>> sides) {
    TrackedRatios ratios = new TrackedRatios(run, lineup, sides);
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
          .filter(old -> old.key().equals(now.key()))
          .ifPresent(old -> add(now.member(), now, 1, old, 1));
    }
  }

  private void addWithinBuild() {
    List<Row> rows = sides.get(0);
    Optional<Row> baseline = row(0, run.baselineOf(lineup));
    Optional<Row> bestPeer =
        Ranking.bestPeer(rows, run, lineup)
            .filter(row -> !row.member().equals(run.baselineOf(lineup)));

    for (Row row : rows) {
      Role role = run.contender(row.member()).map(Entrant::role).orElse(Role.PEER);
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

  /** A p99 is left out: it turns on a few stalls, and no budget would settle it. */
  private void add(String label, Row own, int otherSide, Row other, double ownWeight) {
    double weight = lineup.general() ? ownWeight : ownWeight * OTHER_KIND;
    List<Entry> entries = List.of(new Entry(0, own.member()), new Entry(otherSide, other.member()));
    own.over(other, Metric.SCORE)
        .ifPresent(ratio -> found.add(new TrackedRatio(label, entries, weight, ratio)));
    if (lineup.score() == Score.WAIT) {
      own.over(other, Metric.CPU)
          .ifPresent(ratio -> found.add(new TrackedRatio(label + " CPU", entries, weight, ratio)));
    }
  }

  private Optional<Row> row(int side, String contender) {
    return sides.get(side).stream().filter(row -> row.member().equals(contender)).findFirst();
  }
}
