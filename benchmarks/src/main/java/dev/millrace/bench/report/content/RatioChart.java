package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.toolkit.Machine;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.DotChart;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Rows of Millrace's ratios, with a series for each pool that they are taken against. */
final class RatioChart {
  private static final String BEST_PEER = "the best peer";

  /** The label of each row, and its ratios by what they are over. A heading has none. */
  private final List<Map.Entry<String, Map<String, Ratio>>> rows = new ArrayList<>();

  private final Input input;
  private String heading = "";

  RatioChart(Input input) {
    this.input = input;
  }

  /** Returns a chart of every row of each run. */
  static Section everyCase(List<Input> runs) {
    return section(
        "Every case in one chart",
        Section.Display.HTML_FOLDED,
        runs,
        input -> ofAll(input).draw(""));
  }

  static RatioChart ofAll(Input input) {
    RatioChart chart = new RatioChart(input);
    CaseResults.bySubject(input)
        .forEach(measured -> chart.add(measured.label(), measured, measured.subject()));
    return chart;
  }

  /** Returns a section with a panel for each run that has a chart. */
  static Section section(
      String title,
      Section.Display display,
      List<Input> runs,
      Function<Input, Optional<Chart>> chart) {
    List<Panel> panels =
        Input.panels(runs, (input, panel) -> chart.apply(input).ifPresent(panel.charts::add));
    return new Section(
        title, display, panels.stream().filter(panel -> !panel.charts.isEmpty()).toList());
  }

  /** Begins a group, whose heading appears only if it gets a row. */
  void group(String title) {
    heading = title;
  }

  /** Adds a pool's row, if it has any ratio. */
  void add(String label, CaseResults measured, Optional<Row> pool) {
    Map<String, Ratio> ratios = new LinkedHashMap<>();
    pool.flatMap(measured::overBaseline)
        .ifPresent(ratio -> ratios.put(measured.baselineTitle(), ratio));
    pool.flatMap(measured::overBestPeer).ifPresent(ratio -> ratios.put(BEST_PEER, ratio));
    if (ratios.isEmpty()) {
      return;
    }
    if (!heading.isEmpty()) {
      rows.add(Map.entry(heading, Map.of()));
      heading = "";
    }
    rows.add(Map.entry(label, ratios));
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** Draws it, unless it is empty. The remark ends its caption. */
  Optional<Chart> draw(String remark) {
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<String> rivals =
        rows.stream().flatMap(row -> row.getValue().keySet().stream()).distinct().toList();
    DotChart chart =
        new DotChart(
            PageFormat.ratioAxis("Above 1× Millrace is better"),
            rivals.stream().map(rival -> "over " + rival).toList(),
            PageFormat::times);
    chart.reference(1);
    for (Map.Entry<String, Map<String, Ratio>> row : rows) {
      if (row.getValue().isEmpty()) {
        chart.heading(row.getKey());
      } else {
        chart.row(row.getKey());
        row.getValue().forEach((rival, ratio) -> estimate(chart, rivals.indexOf(rival), ratio));
      }
    }
    Machine machine = input.run().machine();
    return Optional.of(
        chart.draw(
            "Millrace's ratios with 95%% intervals, on %s and %s.%s"
                .formatted(Text.count(machine.cores(), "core"), Input.javaOf(machine), remark)));
  }

  private static void estimate(DotChart chart, int series, Ratio ratio) {
    double estimate = ratio.estimate();
    Interval interval = ratio.interval().orElse(new Interval(estimate, estimate));
    chart.estimate(series, estimate, interval.low(), interval.high());
  }
}
