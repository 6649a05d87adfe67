package dev.millrace.bench.report.content;

import dev.millrace.bench.report.PhaseWaits;
import dev.millrace.bench.result.PhaseScore;
import dev.millrace.bench.result.ServiceResult;
import dev.millrace.bench.workload.service.Outcomes;
import dev.millrace.bench.workload.service.WaitCounts;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The tables of how long a service's callers waited, for an answer and for a refusal. */
final class ServiceWaits {
  private ServiceWaits() {}

  static void addTo(Panel panel, ServiceResult result) {
    panel.tables.add(
        table(
            result,
            "Answers waited",
            seen -> cell(seen.answered(), PhaseWaits.share(seen.late(), seen), "late")));
    panel.tables.add(
        table(
            result,
            "Refusals waited",
            seen -> cell(seen.refused(), PhaseWaits.share(seen.untold(), seen), "never told")));
    panel.notes.add(
        PhaseWaits.ANSWERS + " " + PhaseWaits.REFUSALS + " Both pool the callers of all rounds.");
  }

  private static Table table(ServiceResult result, String title, Function<Outcomes, Cell> cell) {
    Table table = new Table(new ArrayList<>(List.of(Cell.of(title, "median / p99, in ms"))));
    result.phases().forEach(phase -> table.head().add(Cell.of(phase.name())));
    for (String contender : result.timelines().keySet()) {
      List<Cell> row = new ArrayList<>(List.of(Cell.words(PoolNames.of(contender), "")));
      for (PhaseScore score : result.scores(contender)) {
        row.add(score.outcomes().map(cell).orElse(Cell.of(PageFormat.ABSENT)));
      }
      table.rows().add(row);
    }
    return table;
  }

  private static Cell cell(WaitCounts waits, Optional<String> others, String fate) {
    return Cell.of(
        PhaseWaits.medianAndTail(waits).orElse(PageFormat.ABSENT),
        others.map(share -> share + " " + fate).orElse(""));
  }
}
