package dev.millrace.bench.report.content;

import dev.millrace.bench.report.RunRemarks;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The details of one case in one run: every pool's figures, its forks, and where they are. */
final class CasePanel {
  private CasePanel() {}

  static Panel of(Input input, PlannedCase plannedCase, RawFiles raw) {
    Panel panel =
        ServiceScores.of(input, plannedCase)
            .map(scores -> ServicePanel.of(input, scores.result()))
            .orElseGet(() -> panel(CaseResults.main(input, plannedCase)));
    panel.notes.addAll(Appendix.gaps(input, plannedCase));
    panel.notes.add(method(input.run(), plannedCase));
    raw.addTo(panel, input, plannedCase);
    return panel;
  }

  private static String method(RunDescription run, PlannedCase plannedCase) {
    return ("Method: JMH runs " + plannedCase.benchmark() + " in a fresh JVM for each fork. ")
        + (run.paired() && plannedCase.iterationsPerTurn() > 0
            ? "The forks of a round take short turns."
            : "The forks run one after another.");
  }

  /** Returns the title of the axis for these results. */
  static String quantity(CaseResults measured) {
    if (measured.metric() == Metric.CPU || measured.metric() == Metric.BYTES) {
      return measured.metric() == Metric.CPU ? "CPU time" : "Retained heap";
    }
    return measured.plannedCase().score() == Score.WAIT ? "Median wait" : "Time";
  }

  private static Panel panel(CaseResults measured) {
    Input input = measured.input();
    Panel panel = input.panel();
    panel.lead.add(
        "Lower is better."
            + measured
                .forEachSubject()
                .map(CasePanel::againstBestPeer)
                .collect(Collectors.joining()));

    Function<Row, Cell> name = row -> input.poolCell(row.member());
    ScoreDisplay bestFirst = new ScoreDisplay(measured.bestFirst(), name, input.baseline());
    bestFirst.dots(measured.metric(), quantity(measured)).ifPresent(panel.charts::add);
    // The run's own order gives a contender the same style in every chart.
    panel.charts.addAll(new ScoreDisplay(measured.rows(), name, input.baseline()).curves("Wait"));
    panel.tables.add(
        bestFirst.table("Pool", quantity(measured), "Over " + measured.baselineTitle()));
    if (RunRemarks.tailIsTheKernels(input.run(), measured.plannedCase())) {
      panel.notes.add(
          "The p99 and p99.9 mostly measure the kernel's time slice, and not the pool.");
    }
    if (measured.rows().stream()
        .anyMatch(row -> !input.marked(row.member()).equals(PoolNames.of(row.member())))) {
      panel.notes.add(PageFormat.MARKS);
    }
    return panel;
  }

  private static String againstBestPeer(CaseResults measured) {
    return measured
        .subjectOverBestPeer()
        .map(
            ratio ->
                " %s against the best peer (%s): %s."
                    .formatted(
                        measured.chosenSubject().isEmpty()
                            ? "Millrace"
                            : PoolNames.of(measured.chosenSubject()),
                        PoolNames.of(measured.bestPeer().orElseThrow().member()),
                        PageFormat.whole(ratio, measured.metric())))
        .orElse("");
  }
}
