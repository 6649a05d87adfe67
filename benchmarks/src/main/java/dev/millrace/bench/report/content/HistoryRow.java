package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Step;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.HistoryChart;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.RowList;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** One row over time: its charts, and its entry in the list of rows. */
final class HistoryRow {
  static final RowList.Line HEAD =
      RowList.Line.of(Cell.words("Row", ""), Cell.of("First"), Cell.of("Latest"), Cell.of("Steps"));

  final String id;
  final String name;
  final List<HistoryLine> lines;
  final List<Chart> charts;

  private HistoryRow(History history, List<HistoryLine> lines) {
    this.id = lines.get(0).row();
    this.name = lines.get(0).name();
    this.lines = lines;
    this.charts = draw(history);
  }

  static List<HistoryRow> allOf(History history) {
    return HistoryLine.allOf(history).stream()
        .collect(Collectors.groupingBy(HistoryLine::row, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(lines -> new HistoryRow(history, lines))
        .toList();
  }

  /** Returns the change of speed, such as "−20%". */
  static String size(Step step) {
    return String.format(Locale.ROOT, "%+.0f%%", 100 * (step.factor() - 1)).replace('-', '−');
  }

  String anchor() {
    return Section.anchorOf(linkId());
  }

  /** Returns its entry, which shows the latest line of each setup and opens to the charts. */
  RowList.Row entry() {
    Map<String, List<HistoryLine>> bySetup =
        lines.stream()
            .collect(
                Collectors.groupingBy(HistoryLine::setup, LinkedHashMap::new, Collectors.toList()));
    List<RowList.Line> summary = new ArrayList<>();
    for (List<HistoryLine> parts : bySetup.values()) {
      HistoryLine line = parts.get(parts.size() - 1);
      long steps = parts.stream().mapToLong(part -> part.steps().size()).sum();
      String since = parts.size() == 1 ? "" : line.meaning();
      summary.add(
          RowList.Line.of(
              summary.isEmpty()
                  ? Cell.of(name, (id + " " + line.setup() + " " + since).strip())
                  : Cell.of("", (line.setup() + " " + since).strip()),
              cell(line.first().ratio()),
              cell(line.last().ratio()),
              Cell.of(steps == 0 ? PageFormat.ABSENT : String.valueOf(steps))));
    }
    Panel panel = new Panel("");
    panel.charts.addAll(charts);
    return new RowList.Row(linkId(), name, summary, List.of(panel));
  }

  private String linkId() {
    return id + " over time";
  }

  private static Cell cell(Ratio ratio) {
    return Cell.of(
        PageFormat.times(ratio.estimate()), ratio.interval().map(PageFormat::interval).orElse(""));
  }

  private List<Chart> draw(History history) {
    List<Input> runs = history.runs();
    HistoryChart chart =
        new HistoryChart(
            "%s, from %s to %s"
                .formatted(
                    Text.count(runs.size(), "run"),
                    History.dayOf(runs.get(0)),
                    History.dayOf(history.latest())),
            runs.stream().map(History::buildOf).toList(),
            PageFormat.ratioAxis("Speed over the baseline's"));
    for (HistoryLine line : lines) {
      chart.line(line.setup());
      for (HistoryLine.Point point : line.points()) {
        double value = point.ratio().estimate();
        Interval interval = point.ratio().interval().orElse(new Interval(value, value));
        chart.point(point.run(), value, interval.low(), interval.high());
      }
      line.steps()
          .forEach(step -> chart.step(line.runBefore(step), line.runAfter(step), size(step)));
    }
    List<String> meanings = lines.stream().map(HistoryLine::meaning).distinct().toList();
    return chart.draw(
        meanings.size() == 1
            ? name
            : name
                + ". The line breaks where its meaning changes: "
                + String.join("; then ", meanings)
                + ".");
  }
}
