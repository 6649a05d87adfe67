package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Design;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Sets the designs against each other, on each of the three paths. */
final class DesignSection {
  private static final List<String> CASES =
      List.of("submit.execute", "throughput.empty-4", "shutdown.idle", "shutdown.drain");

  private DesignSection() {}

  /** Returns a section for each run, since two such tables do not fit side by side. */
  static List<Section> of(List<Input> runs) {
    return runs.stream()
        .map(
            input ->
                new Section(
                    input.labelled("Locks or queues"),
                    Section.Display.OPEN,
                    panel(input).stream().toList()))
        .toList();
  }

  private static Optional<Panel> panel(Input input) {
    List<CaseResults> cases =
        CASES.stream()
            .flatMap(id -> input.run().caseNamed(id).stream())
            .map(each -> CaseResults.main(input, each))
            .filter(measured -> measured.row(input.baseline().name()).isPresent())
            .toList();
    Table table = new Table(new ArrayList<>(List.of(Cell.words("Design", ""))));
    cases.forEach(measured -> table.head().add(Cell.words(measured.label(), "")));
    for (Design design : Design.values()) {
      addRow(
          table,
          design.title(),
          cases,
          measured ->
              measured.ranking(Role.BASELINE, Role.PEER).stream()
                  .filter(row -> Design.of(row.member()).equals(Optional.of(design)))
                  .toList());
    }
    if (table.rows().size() < 2) {
      return Optional.empty();
    }
    addRow(
        table,
        "Millrace, which has a lock-free queue",
        cases,
        measured -> measured.ranking(Role.SUBJECT));
    Panel panel = new Panel("");
    panel.lead.add(
        "Each design's best pool, by its speed over "
            + input.baselineTitle()
            + ". Millrace stands apart, so that it does not speak for a design.");
    panel.tables.add(table);
    return Optional.of(panel);
  }

  /** Adds a row, unless none of its pools has a figure. The function gives them, best first. */
  private static void addRow(
      Table table, String title, List<CaseResults> cases, Function<CaseResults, List<Row>> pools) {
    if (cases.stream().anyMatch(measured -> !pools.apply(measured).isEmpty())) {
      List<Cell> row = new ArrayList<>(List.of(Cell.words(title, "")));
      cases.forEach(measured -> row.add(cell(measured, pools.apply(measured))));
      table.rows().add(row);
    }
  }

  private static Cell cell(CaseResults measured, List<Row> bestFirst) {
    if (bestFirst.isEmpty()) {
      return Cell.of(PageFormat.ABSENT);
    }
    Row best = bestFirst.get(0);
    Cell ratio =
        measured
            .overBaseline(best)
            .map(each -> PageFormat.brief(each, Metric.SCORE))
            .orElse(Cell.of(PageFormat.times(1)));
    double worst =
        measured.overBaseline(bestFirst.get(bestFirst.size() - 1)).map(Ratio::estimate).orElse(1.0);
    String range =
        bestFirst.size() == 1
            ? ""
            : "; the last of " + bestFirst.size() + " has " + PageFormat.times(worst);
    return new Cell(
        ratio.text(), PoolNames.of(best.member()) + range, ratio.style() + " words", "");
  }
}
