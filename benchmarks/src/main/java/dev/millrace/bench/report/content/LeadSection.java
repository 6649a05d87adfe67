package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Metric;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Finding;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** How the lead of each of Millrace's pools shrinks as the tasks get longer, in one run. */
final class LeadSection {
  private static final String TITLE = "Where the lead ends";

  /** A grid of sweeps can have dozens of series, and the table has them all. */
  private static final int MOST_FINDINGS = 3;

  private record Pool(String name, String work, List<LeadByTask> leads) {
    String title() {
      return work.isEmpty() ? name : name + " (" + work + ")";
    }
  }

  private final Input input;
  private final List<Pool> pools = new ArrayList<>();

  LeadSection(Input input) {
    this.input = input;
    for (TaskSeries series : TaskSeries.allOf(input)) {
      for (String id : input.run().subjectsOf(series.first())) {
        pools.add(new Pool(PoolNames.of(id), series.work(), series.leadsOf(input, id)));
      }
    }
    pools.removeIf(pool -> pool.leads.isEmpty());
  }

  static Section of(List<Input> runs) {
    return new Section(
        TITLE,
        Section.Display.OPEN,
        runs.stream().flatMap(input -> new LeadSection(input).panel().stream()).toList());
  }

  List<Finding> findings() {
    return pools.stream().limit(MOST_FINDINGS).map(LeadSection::finding).toList();
  }

  private static Finding finding(Pool pool) {
    return new Finding(
        pool.title(),
        Cell.of(pool.leads.stream().map(LeadByTask::sentences).collect(Collectors.joining(" "))),
        lengths(List.of(pool)).size() > 1
            ? Cell.link("Each length.", Section.anchorOf(TITLE))
            : Cell.of("No other length was measured."));
  }

  private static List<Long> lengths(List<Pool> pools) {
    return pools.stream()
        .flatMap(pool -> pool.leads.stream())
        .flatMap(lead -> lead.ratios().keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  private Optional<Panel> panel() {
    List<Long> lengths = lengths(pools);
    if (lengths.size() < 2) {
      return Optional.empty();
    }
    Table table = new Table(new ArrayList<>(List.of(Cell.label("Pool", ""))));
    lengths.forEach(nanos -> table.head().add(Cell.of(Names.capitalized(LeadByTask.tasks(nanos)))));
    for (Pool pool : pools) {
      for (LeadByTask lead : pool.leads) {
        List<Cell> row = new ArrayList<>(List.of(Cell.label(pool.title(), "over " + lead.rival())));
        lengths.forEach(
            nanos ->
                row.add(
                    PageFormat.full(Optional.ofNullable(lead.ratios().get(nanos)), Metric.SCORE)));
        table.rows().add(row);
      }
    }
    Panel panel = input.panel();
    panel.tables.add(table);
    panel.notes.add(
        "One submitter sends the tasks, unless the row says otherwise. A lead has ended where its 95% interval allows no more than 5%.");
    return Optional.of(panel);
  }
}
