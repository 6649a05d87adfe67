package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.JmhScore;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.result.Unit;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.DotChart;
import dev.millrace.toolkit.chart.LineChart;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Rows that measure the same thing, as a chart and a table. Runs and JMH files share it. */
final class ScoreDisplay {
  /** The percentiles that a curve is labelled with. It runs from the first to the last. */
  private static final SortedMap<Double, String> TAIL =
      new TreeMap<>(
          Map.of(
              nines(0),
              "min",
              nines(90),
              "p90",
              nines(99),
              "p99",
              nines(99.9),
              "p99.9",
              nines(50),
              "p50"));

  private final List<Row> rows;
  private final Function<Row, Cell> name;
  private final Baseline baseline;

  ScoreDisplay(List<Row> rows, Function<Row, Cell> name, Baseline baseline) {
    this.rows = rows;
    this.name = name;
    this.baseline = baseline;
  }

  /** Draws each row's estimate and forks, unless no row has this metric. */
  Optional<Chart> dots(Metric metric, String title) {
    List<Row> drawn = rows.stream().filter(row -> row.sample(metric).isPresent()).toList();
    if (drawn.isEmpty()) {
      return Optional.empty();
    }
    // A cost can be zero, which has no logarithm.
    boolean logarithmic = metric == Metric.SCORE;
    Unit unit = drawn.get(0).sample(metric).orElseThrow().unit();
    DotChart chart = new DotChart(PageFormat.axis(title, unit, logarithmic));
    boolean intervals = false;
    boolean jmhErrors = false;
    boolean forks = false;
    for (Row row : drawn) {
      Sample sample = row.sample(metric).orElseThrow();
      Optional<Interval> interval = logarithmic ? sample.interval() : Optional.empty();
      Optional<Interval> jmhError =
          row.jmhScore()
              .filter(any -> sample.forks().size() == 1 && !row.differsFromJmh())
              .flatMap(JmhScore::interval);
      jmhErrors |= jmhError.isPresent();
      Interval ends =
          interval.or(() -> jmhError).orElse(new Interval(sample.value(), sample.value()));
      chart.row(name.apply(row).text());
      chart.estimate(0, sample.value(), ends.low(), ends.high());
      if (row.caveats().noForks().isEmpty()) {
        sample.forks().forEach(chart::observation);
        forks = true;
      }
      intervals |= interval.isPresent();
    }
    List<Row> references = drawn.stream().filter(baseline::is).toList();
    if (references.size() == 1) {
      chart.reference(references.get(0).sample(metric).orElseThrow().value());
    }
    return Optional.of(
        chart.draw(
            (intervals ? "Estimates with 95% intervals" : "Estimates")
                + (forks ? ", and a small dot for each fork." : ".")
                + (jmhErrors ? " Where there is one fork, the bar is JMH's own error." : "")
                + (references.size() == 1 ? " The dashed line is the baseline." : "")
                + (logarithmic ? " Logarithmic scale." : "")));
  }

  /** Draws the percentiles of the rows that have any. */
  List<Chart> curves(String title) {
    LineChart chart = new LineChart("Percentile", TAIL, PageFormat.axis(title, Unit.NANOS, true));
    for (Row row : rows) {
      SortedMap<Double, Double> points = new TreeMap<>();
      row.percentiles()
          .forEach(
              (percentile, nanos) -> {
                if (percentile >= 0 && percentile <= 99.9) {
                  points.put(nines(percentile), nanos);
                }
              });
      chart.line(name.apply(row).text(), points);
    }
    return chart.draw("Percentiles over all forks together. Logarithmic scales.");
  }

  /** Returns the figures, in those columns that any row has something for. */
  Table table(String first, String score, String ratio) {
    Map<String, Function<Row, Optional<Cell>>> columns = new LinkedHashMap<>();
    columns.put(score, row -> figure(row, Metric.SCORE));
    if (rows.stream()
        .anyMatch(
            row ->
                row.differsFromJmh()
                    || row.jmhScore().filter(each -> each.error().isPresent()).isPresent())) {
      columns.put("JMH's score", row -> row.jmhScore().map(PageFormat::jmhScore));
    }
    columns.put(ratio, this::ratio);
    columns.put("p99", row -> percentile(row, 99));
    columns.put("p99.9", row -> percentile(row, 99.9));
    columns.put("CPU", row -> figure(row, Metric.CPU));
    columns.put("Bytes", row -> figure(row, Metric.BYTES));
    columns.put("Rejections", row -> figure(row, Metric.REJECTIONS));
    columns.put("Forks", ScoreDisplay::forks);

    Table table = new Table(new ArrayList<>(List.of(Cell.words(first, ""))));
    rows.forEach(row -> table.rows().add(new ArrayList<>(List.of(name.apply(row)))));
    columns.forEach(
        (title, column) -> {
          List<Optional<Cell>> cells = rows.stream().map(column).toList();
          if (cells.stream().anyMatch(Optional::isPresent)) {
            table.head().add(Cell.of(title));
            for (int row = 0; row < cells.size(); row++) {
              table.rows().get(row).add(cells.get(row).orElse(Cell.of(PageFormat.ABSENT)));
            }
          }
        });
    return table;
  }

  private Optional<Cell> ratio(Row row) {
    return baseline.is(row) && row.sample(Metric.SCORE).isPresent()
        ? Optional.of(Cell.of("baseline"))
        : baseline.ratio(row, Metric.SCORE).map(ratio -> PageFormat.full(ratio, Metric.SCORE));
  }

  private static Optional<Cell> figure(Row row, Metric metric) {
    return row.sample(metric).map(sample -> Cell.of(PageFormat.figure(sample)));
  }

  private static Optional<Cell> percentile(Row row, double percentile) {
    return Optional.ofNullable(row.percentiles().get(percentile))
        .map(nanos -> Cell.of(PageFormat.figure(Unit.NANOS, nanos)));
  }

  private static Optional<Cell> forks(Row row) {
    if (row.caveats().noForks().isPresent() && row.sample(Metric.SCORE).isPresent()) {
      return Optional.of(Cell.of(PageFormat.ABSENT));
    }
    return row.sample(Metric.SCORE)
        .or(() -> row.sample(Metric.CPU))
        .map(sample -> Cell.of(String.valueOf(sample.forks().size())))
        .or(() -> Optional.of(Cell.of(PageFormat.ABSENT, "no usable score")));
  }

  /** Places 90, 99 and 99.9 at equal distances along the axis. */
  private static double nines(double percentile) {
    return Math.log10(100 / (100 - percentile));
  }
}
