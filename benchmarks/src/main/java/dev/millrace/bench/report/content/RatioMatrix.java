package dev.millrace.bench.report.content;

import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Tables of cases by pools. Pools that ran few cases come after the others, and each table has only
 * the cases that its pools ran, so that it has few gaps.
 */
final class RatioMatrix {
  /** More than this do not fit across a laptop's screen. */
  private static final int MOST_COLUMNS = 10;

  private RatioMatrix() {}

  static Section section(List<Input> runs) {
    return new Section(
        "Every pool over the baseline",
        Section.Display.HTML_FOLDED,
        runs.stream().flatMap(input -> panel(input).stream()).toList());
  }

  private static Optional<Panel> panel(Input input) {
    List<CaseResults> general =
        CaseResults.allOf(input).stream().filter(each -> each.plannedCase().general()).toList();
    List<String> pools =
        input.run().contenders().stream()
            .map(ContenderInfo::id)
            .filter(id -> input.isGeneral(id) && casesRun(general, id) > 0)
            .sorted(Comparator.comparing(id -> 2 * casesRun(general, id) <= general.size()))
            .toList();
    Panel panel = input.panel();
    for (int from = 0; from < pools.size(); from += MOST_COLUMNS) {
      panel.tables.add(
          table(input, general, pools.subList(from, Math.min(pools.size(), from + MOST_COLUMNS))));
    }
    panel.lead.add("Each ratio is how many times better a pool is than the baseline of its row.");
    panel.notes.add(PageFormat.MARKS);
    return Optional.of(panel).filter(any -> !pools.isEmpty());
  }

  private static long casesRun(List<CaseResults> allMeasured, String id) {
    return allMeasured.stream().filter(measured -> measured.row(id).isPresent()).count();
  }

  private static Table table(Input input, List<CaseResults> allMeasured, List<String> ids) {
    Table table = new Table(new ArrayList<>(List.of(Cell.words("Case", ""))));
    ids.forEach(id -> table.head().add(Cell.of(input.marked(id), id)));
    for (CaseResults measured : allMeasured) {
      if (ids.stream().anyMatch(id -> measured.row(id).isPresent())) {
        String baseline = input.baselineOf(measured.plannedCase());
        Cell title = measured.briefTitle();
        List<Cell> row = new ArrayList<>();
        row.add(
            measured.ranked()
                ? Cell.stack(List.of(title, Cell.of("", "over " + measured.baselineTitle())))
                : title);
        for (String id : ids) {
          boolean isBaseline =
              measured.ranked() && id.equals(baseline) && measured.row(id).isPresent();
          row.add(isBaseline ? measured.cell(id).noted("baseline") : measured.cell(id));
        }
        table.rows().add(row);
      }
    }
    return table;
  }
}
