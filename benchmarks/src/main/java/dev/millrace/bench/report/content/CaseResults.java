package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.RunRemarks;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ranking;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Section;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The results of one run's contenders, on one metric of one case.
 *
 * @param input the run
 * @param plannedCase the case
 * @param metric what is compared
 * @param rows the contenders' rows that have that metric
 * @param chosenSubject which of Millrace's pools it is about, where the case has several; empty for
 *     the first
 */
record CaseResults(
    Input input, PlannedCase plannedCase, Metric metric, List<Row> rows, String chosenSubject) {
  /** Returns the results of every case but the service cases, on each of its metrics. */
  static List<CaseResults> allOf(Input input) {
    return input.run().cases().stream()
        .filter(plannedCase -> !plannedCase.service())
        .flatMap(each -> allOf(input, each))
        .filter(measured -> !measured.rows.isEmpty())
        .toList();
  }

  /** Returns the same, once for each of Millrace's pools. */
  static List<CaseResults> bySubject(Input input) {
    return allOf(input).stream().flatMap(CaseResults::forEachSubject).toList();
  }

  /** Returns a case's results on each of its metrics, with its own score first. */
  static Stream<CaseResults> allOf(Input input, PlannedCase plannedCase) {
    return metricsOf(plannedCase).stream().map(metric -> of(input, plannedCase, metric));
  }

  /**
   * Returns what a case is judged on, with its own score first. A latency case also has its p99 and
   * its CPU, since a pool can shorten its median wait at the cost of either.
   */
  static List<Metric> metricsOf(PlannedCase plannedCase) {
    return switch (plannedCase.score()) {
      case TIME -> List.of(Metric.SCORE);
      case WAIT -> List.of(Metric.SCORE, Metric.P99, Metric.CPU);
      case COST -> List.of(plannedCase.weighsMemory() ? Metric.BYTES : Metric.CPU);
    };
  }

  /** Returns the results on the case's own score. */
  static CaseResults main(Input input, PlannedCase plannedCase) {
    return of(input, plannedCase, metricsOf(plannedCase).get(0));
  }

  /** Returns each run's results on a case. They have no rows where a run lacks it. */
  static List<CaseResults> inEach(List<Input> runs, PlannedCase plannedCase, Metric metric) {
    return runs.stream()
        .map(
            input -> of(input, input.run().caseNamed(plannedCase.id()).orElse(plannedCase), metric))
        .toList();
  }

  static CaseResults of(Input input, PlannedCase plannedCase, Metric metric) {
    return new CaseResults(
        input,
        plannedCase,
        metric,
        input.results().rowsOf(plannedCase.id()).stream()
            .filter(row -> row.sample(metric).isPresent())
            .toList(),
        "");
  }

  /** Returns these results once for each of Millrace's pools, so that the better hides no other. */
  Stream<CaseResults> forEachSubject() {
    List<String> ids = input.run().subjectsOf(plannedCase);
    return ids.size() < 2 ? Stream.of(this) : ids.stream().map(this::about);
  }

  CaseResults about(String subject) {
    return new CaseResults(input, plannedCase, metric, rows, subject);
  }

  /** Returns the name of the case, with the measure if it has several. */
  String name() {
    return CaseNames.of(plannedCase, plannedCase.score() == Score.WAIT ? measure() : "");
  }

  /** Returns that name, with Millrace's pool if the case has several. */
  String label() {
    return name() + (chosenSubject.isEmpty() ? "" : ": " + PoolNames.of(chosenSubject));
  }

  String measure() {
    if (metric == Metric.CPU || metric == Metric.BYTES) {
      return metric == Metric.CPU ? "CPU" : "retained";
    }
    return metric == Metric.P99 ? "p99" : plannedCase.score() == Score.WAIT ? "p50" : "time";
  }

  /** Returns the first cell of its row in a table, which leads to the case's details. */
  Cell title() {
    boolean first = metric == Metric.SCORE || plannedCase.score() == Score.COST;
    Cell brief = briefTitle();
    return first ? brief.noted(CaseNames.details(plannedCase)) : brief;
  }

  /** Returns the same without the case's description. */
  Cell briefTitle() {
    String tail = measuresTheKernel() ? ": mostly the kernel's time slice, and not the pool" : "";
    return new Cell(label(), plannedCase.id() + tail, "words", Section.anchorOf(plannedCase.id()));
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
    return subjectId().flatMap(this::row);
  }

  Optional<Row> bestPeer() {
    return Ranking.bestPeer(rows, metric, input.run(), plannedCase);
  }

  /** Returns one pool's ratio over another. Costs that are too small to matter count as equal. */
  Optional<Ratio> ratio(Row own, Row other) {
    return ranked() ? own.over(other, metric) : own.figures().get(0).over(other.figures().get(0));
  }

  String baselineTitle() {
    return input.baselineTitle(plannedCase);
  }

  Optional<Ratio> overBaseline(Row row) {
    return ranked() ? input.baseline().ratio(row, metric) : Optional.empty();
  }

  Optional<Ratio> subjectOverBaseline() {
    return subject().flatMap(this::overBaseline);
  }

  /** Returns the pools that a user could choose, best first. */
  List<Row> candidates() {
    return bestFirst().stream()
        .filter(
            row -> input.run().contender(row.member()).filter(ContenderInfo::candidate).isPresent())
        .toList();
  }

  /** Returns whether two pools compete. Millrace with other options is no rival to Millrace. */
  boolean areRivals(String one, String other) {
    return !one.equals(other)
        && !input.run().subjectsOf(plannedCase).containsAll(List.of(one, other));
  }

  /** Returns the {@link #cell} of Millrace's pool. */
  Cell subjectCell() {
    return subjectId()
        .filter(any -> input.run().caseNamed(plannedCase.id()).isPresent())
        .map(this::cell)
        .orElse(Cell.of(PageFormat.ABSENT, "not entered"));
  }

  Optional<Ratio> subjectOverBestPeer() {
    return subject().flatMap(this::overBestPeer);
  }

  Optional<Ratio> overBestPeer(Row row) {
    return bestPeer().filter(any -> ranked()).flatMap(peer -> row.over(peer, metric));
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

  private Optional<String> subjectId() {
    return input.run().subjectsOf(plannedCase).stream()
        .filter(id -> chosenSubject.isEmpty() || id.equals(chosenSubject))
        .findFirst();
  }
}
