package dev.millrace.bench.report.content;

import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table of cases by contenders. Contenders that ran few cases get a separate table, so that the
 * main one has few gaps.
 */
final class RatioMatrix {
  private RatioMatrix() {}

  static Section section(List<Input> runs) {
    return new Section(
        "Every pool over the baseline",
        Section.Display.HTML_FOLDED,
        runs.stream()
            .flatMap(input -> Stream.of(ofRegularContenders(input), ofOccasionalContenders(input)))
            .flatMap(Optional::stream)
            .toList());
  }

  /** Returns the table of the contenders that ran most cases. */
  private static Optional<Panel> ofRegularContenders(Input input) {
    List<CaseResults> allMeasured =
        CaseResults.allOf(input).stream().filter(each -> each.plannedCase().general()).toList();
    if (allMeasured.isEmpty()) {
      return Optional.empty();
    }
    Panel panel = input.panel();
    panel.lead.add(explanation(input));
    panel.tables.add(table(input, allMeasured, contenders(input, true)));
    panel.notes.add(PageFormat.MARKS);
    return Optional.of(panel);
  }

  /** Returns the table of the other contenders, on the cases that any of them ran. */
  private static Optional<Panel> ofOccasionalContenders(Input input) {
    List<String> ids = contenders(input, false);
    List<CaseResults> allMeasured =
        CaseResults.allOf(input).stream()
            .filter(measured -> ids.stream().anyMatch(id -> measured.row(id).isPresent()))
            .toList();
    if (allMeasured.isEmpty()) {
      return Optional.empty();
    }
    Table table = new Table(new ArrayList<>(List.of(Cell.of("Contender"))));
    allMeasured.forEach(measured -> table.head().add(Cell.of(measured.label().replace(".", ". "))));
    for (String id : ids) {
      table
          .rows()
          .add(
              Stream.concat(
                      Stream.of(Cell.of(input.marked(id))),
                      allMeasured.stream().map(measured -> measured.cell(id)))
                  .toList());
    }
    Panel panel = input.panel();
    panel.lead.add("These ran only some cases. " + explanation(input));
    panel.tables.add(table);
    return Optional.of(panel);
  }

  private static String explanation(Input input) {
    String baseline = input.baseline().name();
    return input.run().contender(baseline).isPresent()
        ? "Each ratio is how many times better a pool is than " + baseline + "."
        : "There are no ratios, since " + baseline + " was not entered.";
  }

  private static Table table(Input input, List<CaseResults> allMeasured, List<String> ids) {
    Table table = new Table(new ArrayList<>(List.of(Cell.words("Workload", ""))));
    for (String id : ids) {
      table
          .head()
          .add(Cell.of(input.marked(id), id.equals(input.baseline().name()) ? "baseline" : ""));
    }
    for (CaseResults measured : allMeasured) {
      List<Cell> row = new ArrayList<>(List.of(measured.title()));
      ids.forEach(id -> row.add(measured.cell(id)));
      table.rows().add(row);
    }
    return table;
  }

  private static List<String> contenders(Input input, boolean regular) {
    return input.run().contenders().stream()
        .map(ContenderInfo::id)
        .filter(id -> input.isGeneral(id) && isRegular(input, id) == regular)
        .toList();
  }

  private static boolean isRegular(Input input, String id) {
    List<PlannedCase> cases = input.run().cases().stream().filter(PlannedCase::general).toList();
    long chosen =
        cases.stream()
            .filter(each -> each.contenders().contains(id) || each.unable().containsKey(id))
            .count();
    return 2 * chosen > cases.size() || id.equals(input.baseline().name());
  }
}
