package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Table;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table of cases by contenders. Contenders that ran few cases get a separate table, so that the
 * main one has few gaps.
 */
final class RatioMatrix {
  private static final int RIVALS_NAMED = 2;

  private RatioMatrix() {}

  /** Adds the table of the contenders that ran most cases, with the pool to pick for each case. */
  static void addTo(Panel panel, Input input, List<CaseResults> allMeasured) {
    List<String> ids = contenders(input, true);
    Table table = table(input, allMeasured, ids);
    table.head().add(1, Cell.words("Pick", "among all who ran it"));
    for (int row = 0; row < allMeasured.size(); row++) {
      table.rows().get(row).add(1, pick(allMeasured.get(row)));
    }
    panel.tables.add(table);
    panel.notes.add(explanation(input) + " " + PageFormat.LEGEND + " " + PageFormat.MARKS);
  }

  /** Returns the table of the other contenders, on the cases that any of them ran. */
  static Optional<Panel> ofOccasionalContenders(Input input) {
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

  /** Names the contender with the best estimate, and any others that are not shown to be worse. */
  static Cell pick(CaseResults measured) {
    List<Row> ranking =
        measured.ranking(
            Role.SUBJECT,
            Role.BASELINE,
            Role.PEER,
            Role.PLUGIN,
            Role.QUEUE_VARIANT,
            Role.ENGINE_VARIANT);
    if (!measured.ranked() || ranking.size() < 2) {
      return Cell.words(PageFormat.ABSENT, "not ranked");
    }
    Row leader = ranking.get(0);
    List<String> rivals = new ArrayList<>();
    for (Row other : ranking.subList(1, ranking.size())) {
      Optional<Verdict> verdict = leader.over(other, measured.metric()).flatMap(Ratio::verdict);
      if (verdict.isEmpty()) {
        return Cell.words(PageFormat.ABSENT, "no verdict");
      }
      if (verdict.get() != Verdict.FASTER) {
        rivals.add(other.member());
      }
    }
    if (rivals.size() == ranking.size() - 1) {
      return Cell.words("any", "none is shown to be worse");
    }
    return Cell.words(
        leader.member(),
        rivals.isEmpty() ? "ahead of every other" : "or " + Names.some(rivals, RIVALS_NAMED));
  }
}
