package dev.millrace.bench.report.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Unit;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.chart.Axis;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.LineChart;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The sections for other projects' JMH files. */
final class JmhFileSections {
  private static final int ROWS_IN_A_CHART = 25;

  /** More lines than this make a tangle, and the chart of each row says the same. */
  private static final int MOST_LINES = 14;

  private static final String MIXED_BATCHES =
      "The batch sizes in this section differ, and times for different sizes cannot be compared.";

  private JmhFileSections() {}

  static List<Section> sections(List<Input> files) {
    if (files.isEmpty()) {
      return List.of();
    }
    Function<Row, String> title = Grouping.of(files);
    Map<String, List<Panel>> panels = new LinkedHashMap<>();
    for (Input input : files) {
      input.results().rows().stream()
          .collect(Collectors.groupingBy(title, LinkedHashMap::new, Collectors.toList()))
          .forEach(
              (group, rows) ->
                  panels
                      .computeIfAbsent(group, any -> new ArrayList<>())
                      .addAll(panels(input, rows)));
    }
    List<Section> sections = new ArrayList<>();
    sections.add(
        new Section("Benchmarks", Section.Display.PART, Input.panels(files, JmhFileSections::top)));
    batchSizes(files, title)
        .forEach(
            (group, sizes) -> {
              if (sizes.size() > 1) {
                requireNonNull(panels.get(group)).forEach(panel -> panel.lead.add(MIXED_BATCHES));
              }
            });
    panels.forEach((group, each) -> sections.add(new Section(group, Section.Display.OPEN, each)));
    return sections;
  }

  /** Returns the batch sizes in each section, over all inputs. */
  private static Map<String, Set<Integer>> batchSizes(
      List<Input> files, Function<Row, String> title) {
    return files.stream()
        .flatMap(input -> input.results().rows().stream())
        .collect(
            Collectors.groupingBy(
                title, Collectors.mapping(row -> row.key().batchSize(), Collectors.toSet())));
  }

  private static void top(Input input, Panel panel) {
    List<Row> rows = input.results().rows();
    panel.lead.add(input.name() + " holds " + Text.count(rows.size(), "result") + ".");
    input.results().environment().forEach((fact, value) -> panel.points.add(fact + ": " + value));
    Baseline baseline = input.baseline();
    if (baseline.name().isEmpty()) {
      panel.notes.add("There are no ratios, since no baseline was chosen for it.");
      return;
    }
    List<Ratio> ratios =
        rows.stream().flatMap(row -> baseline.ratio(row, Metric.SCORE).stream()).toList();
    panel.lead.add(
        Text.count(ratios.size(), "result")
            + " can be set against "
            + baseline.name()
            + (ratios.isEmpty() ? "." : ": " + VerdictCounts.of(ratios) + "."));
    panel.notes.add(PageFormat.LEGEND);
  }

  private static List<Panel> panels(Input input, List<Row> rows) {
    RowAttributes attributes = new RowAttributes(rows);
    boolean rate = rows.get(0).key().mode().equals("thrpt");
    String quantity = rate ? "Throughput" : "Time";
    List<Panel> panels = new ArrayList<>();
    for (int from = 0; from < rows.size(); from += ROWS_IN_A_CHART) {
      List<Row> some = rows.subList(from, Math.min(rows.size(), from + ROWS_IN_A_CHART));
      ScoreDisplay scores =
          new ScoreDisplay(some, row -> Cell.words(attributes.label(row), ""), input.baseline());
      Panel panel = input.panel();
      scores.dots(Metric.SCORE, quantity).ifPresent(panel.charts::add);
      panel.charts.addAll(scores.curves("Time"));
      panel.tables.add(scores.table("Benchmark", quantity, "Over the baseline"));
      RowDetails.addTo(panel, some, attributes::label, quantity);
      panels.add(panel);
    }
    Panel first = panels.get(0);
    List<String> common = attributes.common();
    first.lead.add(
        (rate
                ? "Operations a second: higher is better."
                : "Time for one "
                    + (attributes.batched() ? "batch of calls" : "operation")
                    + ": lower is better.")
            + (common.isEmpty() ? "" : " In every row: " + String.join(", ", common) + "."));
    Axis axis = PageFormat.axis(quantity, rate ? Unit.PER_SECOND : Unit.NANOS, true);
    attributes
        .swept()
        .ifPresent(attribute -> first.charts.addAll(sweep(rows, attributes, attribute, axis)));
    return panels;
  }

  private static List<Chart> sweep(
      List<Row> rows, RowAttributes attributes, String attribute, Axis axis) {
    List<String> steps = attributes.steps(attribute);
    Map<String, Double> positions = new HashMap<>();
    steps.forEach(step -> positions.put(step, (double) positions.size()));
    Map<String, SortedMap<Double, Double>> lines = new LinkedHashMap<>();
    for (Row row : rows) {
      Double position = positions.get(attributes.of(row).getOrDefault(attribute, ""));
      if (position != null && row.sample(Metric.SCORE).isPresent()) {
        lines
            .computeIfAbsent(attributes.labelBut(row, attribute), any -> new TreeMap<>())
            .put(position, row.sample(Metric.SCORE).get().value());
      }
    }
    LineChart chart = LineChart.ofSteps(attribute, steps, axis);
    if (lines.size() <= MOST_LINES) {
      lines.forEach(chart::line);
    }
    return chart.draw("By " + attribute + ", in evenly spaced steps. Logarithmic scale.");
  }
}
