package dev.millrace.bench.report.content;

import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.report.page.Table;
import dev.millrace.bench.result.Row;
import java.util.List;
import java.util.Optional;

/**
 * The cases for special kinds of pool. Each has its own contenders, so they do not fit the main
 * table.
 */
final class OtherKindsSection {
  private OtherKindsSection() {}

  static List<Section> sections(List<Input> runs) {
    return List.of(
        new Section(
            "Other kinds of pool",
            false,
            runs.stream().flatMap(run -> panel(run).stream()).toList()));
  }

  private static Optional<Panel> panel(Input input) {
    List<CaseResults> allMeasured =
        CaseResults.allOf(input).stream()
            .filter(measured -> !measured.plannedCase().general())
            .toList();
    if (allMeasured.isEmpty()) {
      return Optional.empty();
    }
    Table table =
        new Table(
            List.of(
                Cell.words("Workload", ""),
                Cell.words("Pick", "among all who ran it"),
                Cell.of("Millrace"),
                Cell.of("Over the baseline"),
                Cell.of("Over the best peer")));
    allMeasured.forEach(measured -> table.rows().add(row(measured)));
    Panel panel = input.panel();
    VerdictCounts.over(allMeasured, measured -> measured.subject().flatMap(measured::overBaseline))
        .ifPresent(
            tally -> panel.lead.add("Millrace against each case's own baseline: " + tally + "."));
    panel.tables.add(table);
    return Optional.of(panel);
  }

  private static List<Cell> row(CaseResults measured) {
    Optional<Row> subject = measured.subject();
    return List.of(
        measured.title(),
        RatioMatrix.pick(measured),
        subject
            .map(row -> Cell.of(PageFormat.figure(measured.sample(row)), row.member()))
            .orElse(Cell.of(PageFormat.ABSENT)),
        against(measured, subject.flatMap(measured.input().baseline()::of)),
        against(measured, measured.bestPeer()));
  }

  private static Cell against(CaseResults measured, Optional<Row> other) {
    if (other.isEmpty() || other.get().sample(measured.metric()).isEmpty()) {
      return Cell.of(PageFormat.ABSENT);
    }
    Row rival = other.get();
    Cell cell =
        measured
            .subject()
            .filter(subject -> measured.ranked() && !subject.equals(rival))
            .flatMap(subject -> subject.over(rival, measured.metric()))
            .map(ratio -> PageFormat.brief(ratio, measured.metric()))
            .orElse(Cell.of(PageFormat.figure(measured.sample(rival))));
    String verdict = cell.note().isEmpty() ? "" : cell.note() + ", over ";
    return new Cell(cell.text(), verdict + rival.member(), cell.style(), "");
  }
}
