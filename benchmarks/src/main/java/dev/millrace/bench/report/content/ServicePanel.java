package dev.millrace.bench.report.content;

import dev.millrace.bench.report.PhaseFigures;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.PhaseScore;
import dev.millrace.bench.result.ServiceResult;
import dev.millrace.bench.workload.service.Timeline;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A service case in one run: its phases by contender, and its course over time. */
final class ServicePanel {
  private ServicePanel() {}

  static Panel of(Input input, ServiceResult result) {
    Panel panel = input.panel();
    panel.lead.add(result.load());
    panel.lead.add(PhaseFigures.meaning(result) + " Higher is better.");
    panel.charts.addAll(ServiceCharts.of(result));
    panel.tables.add(table(input, result));
    panel.notes.add(
        result.sizing()
            ? "Threads are the mean over the scored time; behind a limiter or a semaphore, they are the tasks that run at once. A fixed size is measured briefly, and drawn level."
            : "An answer counts for the phase in which its caller arrived, so a backlog that is served in the next phase can lift a score above 1.");
    if (result.timelines().values().stream().anyMatch(rounds -> rounds.size() > 1)) {
      panel.notes.add("A score is the mean of the rounds, and has their range beside it.");
    }
    for (Timeline.Phase phase : result.phases()) {
      if (phase.restSeconds() > 0) {
        panel.notes.add(
            "In the charts, \""
                + phase.name()
                + "\" begins with an unscored rest, which clears any backlog.");
      }
    }
    if (result.hasWaits()) {
      ServiceWaits.addTo(panel, result);
    }
    return panel;
  }

  private static Table table(Input input, ServiceResult result) {
    Table table = new Table(new ArrayList<>(List.of(Cell.of("Pool"))));
    result.phases().forEach(phase -> table.head().add(Cell.of(phase.name())));
    if (!result.sizing()) {
      table.head().add(Cell.of("CPU", "for each arrival"));
    }
    for (String contender : result.timelines().keySet()) {
      List<Cell> row = new ArrayList<>(List.of(Cell.words(PoolNames.of(contender), contender)));
      result.scores(contender).forEach(score -> row.add(cell(result, score)));
      if (!result.sizing()) {
        row.add(cpu(input, result, contender));
      }
      table.rows().add(row);
    }
    return table;
  }

  private static Cell cell(ServiceResult result, PhaseScore score) {
    List<String> notes = new ArrayList<>();
    if (score.shares().size() > 1) {
      notes.add(
          PhaseFigures.share(Collections.min(score.shares()))
              + "–"
              + PhaseFigures.share(Collections.max(score.shares())));
    }
    if (result.sizing()) {
      notes.add(PhaseFigures.threads(score) + " threads");
    }
    return Cell.of(PhaseFigures.score(score), String.join(", ", notes));
  }

  private static Cell cpu(Input input, ServiceResult result, String contender) {
    return Cell.of(
        input
            .results()
            .row(result.plannedCase().id(), contender)
            .flatMap(row -> row.sample(Metric.CPU))
            .map(PageFormat::figure)
            .orElse(PageFormat.ABSENT));
  }
}
