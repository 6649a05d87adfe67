package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Unit;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.LineChart;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lines through the cases that differ in one quantity alone. */
final class SweepSections {
  private SweepSections() {}

  static List<Section> sections(List<Input> runs) {
    Map<String, List<Panel>> byQuantity = new LinkedHashMap<>();
    for (Input input : runs) {
      stepsByQuantity(input)
          .forEach(
              (quantity, steps) -> {
                Panel panel = panel(input, quantity, steps);
                if (!panel.charts.isEmpty()) {
                  byQuantity.computeIfAbsent(quantity, any -> new ArrayList<>()).add(panel);
                }
              });
    }
    return byQuantity.entrySet().stream()
        .map(
            each ->
                new Section("By " + each.getKey(), Section.Display.HTML_FOLDED, each.getValue()))
        .toList();
  }

  private static Map<String, Map<String, PlannedCase>> stepsByQuantity(Input input) {
    Map<String, Map<String, PlannedCase>> sweeps = new LinkedHashMap<>();
    for (PlannedCase plannedCase : input.run().cases()) {
      for (String sweep : plannedCase.sweeps()) {
        String[] parts = sweep.split("=", 2);
        sweeps
            .computeIfAbsent(parts[0], any -> new LinkedHashMap<>())
            .put(parts[parts.length - 1], plannedCase);
      }
    }
    return sweeps;
  }

  private static Panel panel(Input input, String quantity, Map<String, PlannedCase> steps) {
    Panel panel = input.panel();
    panel.lead.add(
        "From " + String.join(", ", steps.values().stream().map(PlannedCase::id).toList()) + ".");
    panel.charts.addAll(draw(input, quantity, steps, Metric.SCORE));
    if (steps.values().stream().allMatch(plannedCase -> plannedCase.score() == Score.WAIT)) {
      panel.charts.addAll(draw(input, quantity, steps, Metric.CPU));
    }
    return panel;
  }

  private static List<Chart> draw(
      Input input, String quantity, Map<String, PlannedCase> steps, Metric metric) {
    List<CaseResults> allMeasured =
        steps.values().stream().map(each -> CaseResults.of(input, each, metric)).toList();
    String title = CasePanel.quantity(allMeasured.get(0));
    LineChart chart =
        LineChart.ofSteps(
            quantity,
            steps.keySet().stream().map(step -> step.replace(" us", " µs")).toList(),
            PageFormat.axis(title, Unit.NANOS, true));
    for (String id : mostEnteredFirst(input)) {
      SortedMap<Double, Double> points = new TreeMap<>();
      for (int step = 0; step < allMeasured.size(); step++) {
        CaseResults measured = allMeasured.get(step);
        double value = measured.row(id).map(row -> measured.sample(row).value()).orElse(0.0);
        if (value > 0) {
          points.put((double) step, value);
        }
      }
      chart.line(input.marked(id), points);
    }
    return chart.draw(title + " for each task, by " + quantity + ". Logarithmic scale.");
  }

  /** Keeps the closest peers together in the first chart, where there are several. */
  private static List<String> mostEnteredFirst(Input input) {
    List<PlannedCase> cases = input.run().cases().stream().filter(PlannedCase::general).toList();
    return input.run().contenders().stream()
        .map(ContenderInfo::id)
        .sorted(
            Comparator.comparing(
                id ->
                    2 * cases.stream().filter(each -> each.contenders().contains(id)).count()
                        <= cases.size()))
        .toList();
  }
}
