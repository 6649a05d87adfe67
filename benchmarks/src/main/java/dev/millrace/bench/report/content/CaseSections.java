package dev.millrace.bench.report.content;

import dev.millrace.bench.report.RunRemarks;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Score;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A section for each case, with a panel for each run that has it. */
final class CaseSections {
  private CaseSections() {}

  static List<Section> sections(List<Input> runs) {
    Map<String, List<Panel>> byCase = new LinkedHashMap<>();
    for (Input input : runs) {
      for (PlannedCase plannedCase : input.run().cases()) {
        CaseResults measured = CaseResults.main(input, plannedCase);
        if (!measured.rows().isEmpty()) {
          byCase.computeIfAbsent(plannedCase.id(), id -> new ArrayList<>()).add(panel(measured));
        }
      }
    }
    return byCase.entrySet().stream()
        .map(each -> new Section(each.getKey(), false, each.getValue()))
        .toList();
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
        measured.plannedCase().about() + ". Lower is better." + againstBestPeer(measured));

    Function<Row, String> name = row -> input.marked(row.member());
    ScoreDisplay bestFirst = new ScoreDisplay(measured.bestFirst(), name, input.baseline());
    bestFirst.dots(measured.metric(), quantity(measured)).ifPresent(panel.charts::add);
    // The run's own order gives a contender the same style in every chart.
    panel.charts.addAll(new ScoreDisplay(measured.rows(), name, input.baseline()).curves("Wait"));
    panel.tables.add(bestFirst.table("Contender", quantity(measured)));
    if (RunRemarks.tailIsTheKernels(input.run(), measured.plannedCase())) {
      panel.notes.add(
          "The p99 and p99.9 mostly measure the kernel's time slice, and not the pool.");
    }
    panel.notes.addAll(Appendix.gaps(input, measured.plannedCase()));
    return panel;
  }

  private static String againstBestPeer(CaseResults measured) {
    return measured
        .subjectOverBestPeer()
        .map(
            ratio ->
                " Millrace against the best peer, %s: %s."
                    .formatted(
                        measured.bestPeer().orElseThrow().member(),
                        PageFormat.whole(ratio, measured.metric())))
        .orElse("");
  }
}
