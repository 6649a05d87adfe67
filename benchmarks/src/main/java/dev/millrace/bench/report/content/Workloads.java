package dev.millrace.bench.report.content;

import dev.millrace.bench.report.Findings;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.Lineup;
import dev.millrace.bench.workload.Score;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A section for each case, with a panel for each run that has it. */
final class Workloads {
  private Workloads() {}

  static List<Section> sections(List<Input> runs) {
    Map<String, List<Panel>> byCase = new LinkedHashMap<>();
    for (Input input : runs) {
      for (Lineup lineup : input.run().cases()) {
        Race race = Race.main(input, lineup);
        if (!race.rows().isEmpty()) {
          byCase.computeIfAbsent(lineup.id(), id -> new ArrayList<>()).add(panel(race));
        }
      }
    }
    return byCase.entrySet().stream()
        .map(each -> new Section(each.getKey(), false, each.getValue()))
        .toList();
  }

  /** Returns what a race measures, for an axis. */
  static String quantity(Race race) {
    if (race.metric() == Metric.CPU || race.metric() == Metric.BYTES) {
      return race.metric() == Metric.CPU ? "CPU time" : "Retained heap";
    }
    return race.lineup().score() == Score.WAIT ? "Median wait" : "Time";
  }

  private static Panel panel(Race race) {
    Input input = race.input();
    Panel panel = input.panel();
    panel.lead.add(race.lineup().about() + ". Lower is better." + againstBestPeer(race));

    Function<Row, String> name = row -> input.marked(row.member());
    Scores bestFirst = new Scores(race.bestFirst(), name, input.baseline());
    bestFirst.dots(race.metric(), quantity(race)).ifPresent(panel.charts::add);
    // In the run's own order, a contender has the same pen in every chart.
    panel.charts.addAll(new Scores(race.rows(), name, input.baseline()).curves("Wait"));
    panel.tables.add(bestFirst.table("Contender", quantity(race)));
    if (Findings.tailIsTheKernels(input.run(), race.lineup())) {
      panel.notes.add(
          "The p99 and p99.9 mostly measure the kernel's time slice, and not the pool.");
    }
    panel.notes.addAll(Trust.gaps(input, race.lineup()));
    return panel;
  }

  private static String againstBestPeer(Race race) {
    return race.subjectOverBestPeer()
        .map(
            ratio ->
                " Millrace against the best peer, %s: %s."
                    .formatted(
                        race.bestPeer().orElseThrow().member(), Words.whole(ratio, race.metric())))
        .orElse("");
  }
}
