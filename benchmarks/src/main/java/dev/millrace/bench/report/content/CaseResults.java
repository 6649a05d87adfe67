package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.RunRemarks;
import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ranking;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The results of one run's contenders, on one metric of one case.
 *
 * @param input the run
 * @param plannedCase the case
 * @param metric what is compared
 * @param rows the contenders' rows that have that metric
 */
record CaseResults(Input input, PlannedCase plannedCase, Metric metric, List<Row> rows) {
  /**
   * Returns the results of every case. A latency case also gives its p99 and its CPU, since a pool
   * can shorten its median wait at the cost of either.
   */
  static List<CaseResults> allOf(Input input) {
    List<CaseResults> allMeasured = new ArrayList<>();
    for (PlannedCase plannedCase : input.run().cases()) {
      allMeasured.add(main(input, plannedCase));
      if (plannedCase.score() == Score.WAIT) {
        allMeasured.add(of(input, plannedCase, Metric.P99));
        allMeasured.add(of(input, plannedCase, Metric.CPU));
      }
    }
    allMeasured.removeIf(measured -> measured.rows.isEmpty());
    return allMeasured;
  }

  /** Returns the results on the case's own score. */
  static CaseResults main(Input input, PlannedCase plannedCase) {
    Metric cost = plannedCase.weighsMemory() ? Metric.BYTES : Metric.CPU;
    return of(input, plannedCase, plannedCase.score() == Score.COST ? cost : Metric.SCORE);
  }

  static CaseResults of(Input input, PlannedCase plannedCase, Metric metric) {
    return new CaseResults(
        input,
        plannedCase,
        metric,
        input.results().rowsOf(plannedCase.id()).stream()
            .filter(row -> row.sample(metric).isPresent())
            .toList());
  }

  String label() {
    return plannedCase.id() + (plannedCase.score() == Score.WAIT ? " " + measure() : "");
  }

  String measure() {
    if (metric == Metric.CPU || metric == Metric.BYTES) {
      return metric == Metric.CPU ? "CPU" : "retained";
    }
    return metric == Metric.P99 ? "p99" : plannedCase.score() == Score.WAIT ? "p50" : "time";
  }

  /** Returns the first cell of its row in a table, which leads to the case's section. */
  Cell title() {
    boolean first = metric == Metric.SCORE || plannedCase.score() == Score.COST;
    String tail = measuresTheKernel() ? "Mostly the kernel's time slice, and not the pool" : "";
    return new Cell(
        label(), first ? plannedCase.about() : tail, "words", Section.anchorOf(plannedCase.id()));
  }

  boolean measuresTheKernel() {
    return metric == Metric.P99 && RunRemarks.tailIsTheKernels(input.run(), plannedCase);
  }

  /** Returns whether ratios mean anything here. An idle pool's costs are at or near zero. */
  boolean ranked() {
    return plannedCase.score() != Score.COST;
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

  /** Returns the rows of the contenders that have one of these roles, best first. */
  List<Row> ranking(Role... roles) {
    List<String> ids = input.idsWithRole(roles);
    return bestFirst().stream().filter(row -> ids.contains(row.member())).toList();
  }

  List<Row> bestFirst() {
    return Ranking.bestFirst(rows, metric, input.run(), plannedCase);
  }

  /** Returns a contender's ratio to the baseline, or its figure, or why it has neither. */
  Cell cell(String id) {
    Optional<Row> row = row(id);
    if (row.isEmpty()) {
      return Cell.of(PageFormat.ABSENT, absence(id));
    }
    return overBaseline(row.get())
        .map(ratio -> PageFormat.brief(ratio, metric))
        .orElseGet(() -> Cell.of(PageFormat.figure(sample(row.get())), ranked() ? "" : measure()));
  }

  private String absence(String id) {
    if (plannedCase.unable().containsKey(id)) {
      return "cannot";
    }
    if (input.run().failed(plannedCase, id)) {
      return "FAILED";
    }
    return plannedCase.contenders().contains(id) ? "unfinished" : "not entered";
  }

  private Optional<Row> best(Role... roles) {
    return ranking(roles).stream().findFirst();
  }
}
