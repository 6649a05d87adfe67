package dev.millrace.bench.report.content;

import dev.millrace.bench.report.CurveFindings;
import dev.millrace.bench.result.Curve;
import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.result.Unit;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.LineChart;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Finding;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lines through the cases that differ in one quantity alone. */
final class CurveSections {
  private CurveSections() {}

  /** Returns the curves that the user asked for, each with its figures and what they show. */
  static List<Section> swept(List<Input> runs) {
    return sections(runs, true, Section.Display.OPEN);
  }

  /** Returns the series that the suite's own cases form. */
  static List<Section> standard(List<Input> runs) {
    return sections(runs, false, Section.Display.HTML_FOLDED);
  }

  private static List<Section> sections(List<Input> runs, boolean swept, Section.Display display) {
    Map<String, List<Panel>> byTitle = new LinkedHashMap<>();
    for (Input input : runs) {
      for (Curve curve : Curve.allOf(input.run())) {
        if (curve.isSwept() == swept) {
          panel(input, curve)
              .ifPresent(
                  panel ->
                      byTitle
                          .computeIfAbsent(CaseNames.of(curve), any -> new ArrayList<>())
                          .add(panel));
        }
      }
    }
    return byTitle.entrySet().stream()
        .map(each -> new Section(each.getKey(), display, each.getValue()))
        .toList();
  }

  private static Optional<Panel> panel(Input input, Curve curve) {
    Panel panel = input.panel();
    panel.charts.addAll(draw(input, curve, curve.metric()));
    if (curve.cases().get(0).score() == Score.WAIT) {
      panel.charts.addAll(draw(input, curve, Metric.CPU));
    }
    if (curve.isSwept()) {
      panel.lead.add("At its first point: " + PageFormat.about(curve.cases().get(0)) + ".");
      CurveFindings.indifference(input.results(), curve).ifPresent(panel.lead::add);
      for (String id : curve.contenders()) {
        CurveFindings.scaling(input.results(), curve, id)
            .ifPresent(
                finding -> panel.findings.add(new Finding(PoolNames.of(id), Cell.of(finding))));
      }
      panel.tables.add(table(input, curve));
    } else {
      panel.lead.add(
          "From " + String.join(", ", curve.cases().stream().map(PlannedCase::id).toList()) + ".");
    }
    return panel.charts.isEmpty() ? Optional.empty() : Optional.of(panel);
  }

  private static Table table(Input input, Curve curve) {
    Table table =
        new Table(
            new ArrayList<>(
                List.of(Cell.words(Names.capitalized(CaseNames.quantityOf(curve)), ""))));
    curve.points().forEach((value, point) -> table.head().add(Cell.of(step(value))));
    for (String id : curve.contenders()) {
      List<Cell> row = new ArrayList<>(List.of(Cell.words(PoolNames.of(id), "")));
      for (Optional<Sample> sample : curve.samples(input.results(), id, curve.metric())) {
        row.add(sample.map(each -> cell(each, curve.metric())).orElse(Cell.of(PageFormat.ABSENT)));
      }
      table.rows().add(row);
    }
    return table;
  }

  private static Cell cell(Sample sample, Metric metric) {
    String interval =
        intervalOf(sample, metric)
            .map(
                ends ->
                    PageFormat.figure(sample.unit(), ends.low())
                        + "–"
                        + PageFormat.figure(sample.unit(), ends.high()))
            .orElse("");
    return Cell.of(PageFormat.figure(sample), interval);
  }

  private static List<Chart> draw(Input input, Curve curve, Metric metric) {
    String title = CasePanel.quantity(CaseResults.of(input, curve.cases().get(0), metric));
    // An idle pool can use no CPU at all, which has no logarithm.
    boolean logarithmic = curve.metric() == Metric.SCORE;
    LineChart chart =
        LineChart.ofSteps(
            CaseNames.quantityOf(curve),
            curve.values().stream().map(CurveSections::step).toList(),
            PageFormat.axis(title, Unit.NANOS, logarithmic));
    boolean intervals = false;
    for (String id : mostEnteredFirst(curve)) {
      SortedMap<Double, Double> points = new TreeMap<>();
      Map<Double, LineChart.Range> ranges = new TreeMap<>();
      List<Optional<Sample>> samples = curve.samples(input.results(), id, metric);
      for (int step = 0; step < samples.size(); step++) {
        double x = step;
        Optional<Sample> sample =
            samples.get(step).filter(each -> !logarithmic || each.value() > 0);
        sample.ifPresent(each -> points.put(x, each.value()));
        sample
            .filter(any -> curve.isSwept())
            .flatMap(each -> intervalOf(each, metric))
            .ifPresent(ends -> ranges.put(x, new LineChart.Range(ends.low(), ends.high())));
      }
      chart.line(PoolNames.of(id), points, ranges);
      intervals |= !ranges.isEmpty();
    }
    return chart.draw(
        title
            + " for each operation, by "
            + CaseNames.quantityOf(curve)
            + (intervals ? ", with 95% intervals." : ".")
            + (logarithmic ? " Logarithmic scale." : ""));
  }

  /** A cost's figure is a plain mean, which that interval is not of. */
  private static Optional<Interval> intervalOf(Sample sample, Metric metric) {
    return sample.interval().filter(any -> metric == Metric.SCORE);
  }

  private static String step(String value) {
    return value.replaceFirst("(?<=\\d) ?us$", " µs").replaceFirst("(?<=\\d)[nm]s$", " $0");
  }

  /** Keeps the pools that ran every point together in the first chart, where there are several. */
  private static List<String> mostEnteredFirst(Curve curve) {
    return curve.contenders().stream()
        .sorted(
            Comparator.comparing(
                id -> !curve.cases().stream().allMatch(each -> each.contenders().contains(id))))
        .toList();
  }
}
