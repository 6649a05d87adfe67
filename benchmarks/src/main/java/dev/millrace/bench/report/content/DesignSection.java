package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Design;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Verdict;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Finding;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Says whether lock-based or queue-based pools are faster, and sets each design beside the others.
 */
final class DesignSection {
  private static final String TITLE = "Locks or queues";
  private static final String HOW =
      "Each cell has the design's best pool, and the range of all its pools. Millrace has a lock-free queue, but stands apart so that it does not speak for a design.";

  private DesignSection() {}

  static Section of(List<Input> runs) {
    return new Section(
        TITLE,
        Section.Display.PART,
        runs.stream().flatMap(input -> panel(input).stream()).toList());
  }

  /** Returns the answer, if the run has a pool of each sort on any path. */
  static Optional<Finding> finding(Input input) {
    return answer(DesignPath.allOf(input))
        .map(
            text ->
                new Finding(
                    TITLE, Cell.of(text), Cell.link("Each design.", Section.anchorOf(TITLE))));
  }

  private static Optional<String> answer(List<DesignPath> paths) {
    Map<Verdict, List<String>> where = new EnumMap<>(Verdict.class);
    for (DesignPath path : paths) {
      path.queuesOverLocks()
          .ifPresent(
              ratio ->
                  where
                      .computeIfAbsent(
                          ratio.verdict().orElse(Verdict.INCONCLUSIVE), any -> new ArrayList<>())
                      .add(path.title() + margin(ratio)));
    }
    return where.entrySet().stream()
        .map(each -> opening(each.getKey()) + Names.all(each.getValue()) + ".")
        .reduce((one, next) -> one + " " + next)
        .map(all -> all + " That compares the best of each sort, without Millrace.");
  }

  private static String opening(Verdict verdict) {
    return switch (verdict) {
      case FASTER -> "Queue-based pools are faster at ";
      case SLOWER -> "Lock-based pools are faster at ";
      case SAME -> "The two sorts are level at ";
      case INCONCLUSIVE -> "Neither sort is clearly faster at ";
    };
  }

  private static String margin(Ratio ratio) {
    return ratio.is(Verdict.FASTER) || ratio.is(Verdict.SLOWER)
        ? " (" + PageFormat.times(Math.max(ratio.estimate(), 1 / ratio.estimate())) + ")"
        : "";
  }

  private static Optional<Panel> panel(Input input) {
    List<DesignPath> paths = DesignPath.allOf(input);
    Table table = new Table(new ArrayList<>(List.of(Cell.label("Design", ""))));
    for (DesignPath path : paths) {
      table
          .head()
          .add(
              Cell.label(
                  Names.capitalized(path.title()), "over " + path.measured().baselineTitle()));
    }
    for (Design design : Design.values()) {
      String sort = design.locks() ? "lock-based" : "queue-based";
      addRow(table, Cell.label(design.title(), sort), paths, path -> path.pools(design::equals));
    }
    if (table.rows().size() < 2) {
      return Optional.empty();
    }
    addRow(
        table,
        Cell.label("Millrace", "a lock-free queue"),
        paths,
        path -> path.measured().ranking(Role.SUBJECT));
    Panel panel = input.panel();
    answer(paths).ifPresent(panel.lead::add);
    panel.tables.add(table);
    panel.notes.add(
        paths.stream()
            .map(path -> path.measured().plannedCase().id())
            .collect(Collectors.joining(", ", HOW + " The cases: ", ".")));
    return Optional.of(panel);
  }

  /** Adds a row, unless none of its pools has a figure. The function gives them, best first. */
  private static void addRow(
      Table table, Cell title, List<DesignPath> paths, Function<DesignPath, List<Row>> pools) {
    if (paths.stream().anyMatch(path -> !pools.apply(path).isEmpty())) {
      List<Cell> row = new ArrayList<>(List.of(title));
      paths.forEach(path -> row.add(cell(path.measured(), pools.apply(path))));
      table.rows().add(row);
    }
  }

  private static Cell cell(CaseResults measured, List<Row> bestFirst) {
    if (bestFirst.isEmpty()) {
      return Cell.label(PageFormat.ABSENT, "");
    }
    Row best = bestFirst.get(0);
    Cell ratio =
        measured
            .overBaseline(best)
            .map(each -> PageFormat.brief(each, Metric.SCORE))
            .orElse(Cell.of(PageFormat.times(1)));
    DoubleSummaryStatistics all =
        bestFirst.stream()
            .mapToDouble(row -> measured.overBaseline(row).map(Ratio::estimate).orElse(1.0))
            .summaryStatistics();
    String range =
        "All %s: %s×"
            .formatted(
                all.getCount(), PageFormat.interval(new Interval(all.getMin(), all.getMax())));
    return new Cell(
        ratio.text(),
        PoolNames.of(best.member()),
        ratio.style() + " label",
        "",
        all.getCount() == 1 ? List.of() : List.of(Cell.of("", range)));
  }
}
