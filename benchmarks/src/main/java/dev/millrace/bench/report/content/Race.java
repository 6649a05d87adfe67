package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.Findings;
import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ranking;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.run.Lineup;
import dev.millrace.bench.workload.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The contenders of one run on one measure of one case.
 *
 * @param input the run
 * @param lineup the case
 * @param metric what is compared
 * @param rows those who have that figure
 */
record Race(Input input, Lineup lineup, Metric metric, List<Row> rows) {
  /** Returns every race. A median wait can be bought with a longer tail, or with spinning. */
  static List<Race> allOf(Input input) {
    List<Race> races = new ArrayList<>();
    for (Lineup lineup : input.run().cases()) {
      races.add(main(input, lineup));
      if (lineup.score() == Score.WAIT) {
        races.add(of(input, lineup, Metric.P99));
        races.add(of(input, lineup, Metric.CPU));
      }
    }
    races.removeIf(race -> race.rows.isEmpty());
    return races;
  }

  /** Returns the race for the case's own score. */
  static Race main(Input input, Lineup lineup) {
    Metric cost = lineup.weighsMemory() ? Metric.BYTES : Metric.CPU;
    return of(input, lineup, lineup.score() == Score.COST ? cost : Metric.SCORE);
  }

  static Race of(Input input, Lineup lineup, Metric metric) {
    return new Race(
        input,
        lineup,
        metric,
        input.results().rows().stream()
            .filter(row -> row.group().equals(lineup.id()) && row.sample(metric).isPresent())
            .toList());
  }

  String label() {
    return lineup.id() + (lineup.score() == Score.WAIT ? " " + measure() : "");
  }

  String measure() {
    if (metric == Metric.CPU || metric == Metric.BYTES) {
      return metric == Metric.CPU ? "CPU" : "retained";
    }
    return metric == Metric.P99 ? "p99" : lineup.score() == Score.WAIT ? "p50" : "time";
  }

  /** Returns the first cell of its row in a table, which leads to the case's section. */
  Cell title() {
    boolean first = metric == Metric.SCORE || lineup.score() == Score.COST;
    String tail = measuresTheKernel() ? "Mostly the kernel's time slice, and not the pool" : "";
    return new Cell(label(), first ? lineup.about() : tail, "words", Section.anchorOf(lineup.id()));
  }

  boolean measuresTheKernel() {
    return metric == Metric.P99 && Findings.tailIsTheKernels(input.run(), lineup);
  }

  /** Returns whether ratios mean anything here. An idle pool's costs are at or near zero. */
  boolean ranked() {
    return lineup.score() != Score.COST;
  }

  Sample sample(Row row) {
    return row.sample(metric).orElseThrow();
  }

  Optional<Row> row(String id) {
    return rows.stream().filter(row -> row.member().equals(id)).findFirst();
  }

  Optional<Row> subject() {
    return best(Role.SUBJECT);
  }

  Optional<Row> bestPeer() {
    return best(Role.BASELINE, Role.PEER);
  }

  Optional<Ratio> overBaseline(Row row) {
    return ranked() ? input.baseline().ratio(row, metric) : Optional.empty();
  }

  Optional<Ratio> subjectOverBestPeer() {
    return subject()
        .filter(any -> ranked())
        .flatMap(subject -> bestPeer().flatMap(peer -> subject.over(peer, metric)));
  }

  /** Returns those with one of these roles, best first. */
  List<Row> ranking(Role... roles) {
    List<String> ids = input.playing(roles);
    return bestFirst().stream().filter(row -> ids.contains(row.member())).toList();
  }

  List<Row> bestFirst() {
    return Ranking.bestFirst(rows, metric, input.run(), lineup);
  }

  /** Returns a contender's ratio to the baseline, or its figure, or why it has neither. */
  Cell cell(String id) {
    Optional<Row> row = row(id);
    if (row.isEmpty()) {
      return Cell.of(Words.ABSENT, absence(id));
    }
    return overBaseline(row.get())
        .map(ratio -> Words.brief(ratio, metric))
        .orElseGet(() -> Cell.of(Words.figure(sample(row.get())), ranked() ? "" : measure()));
  }

  private String absence(String id) {
    if (lineup.unable().containsKey(id)) {
      return "cannot";
    }
    if (input.run().failed(lineup, id)) {
      return "FAILED";
    }
    return lineup.contenders().contains(id) ? "unfinished" : "not entered";
  }

  private Optional<Row> best(Role... roles) {
    return ranking(roles).stream().findFirst();
  }
}
