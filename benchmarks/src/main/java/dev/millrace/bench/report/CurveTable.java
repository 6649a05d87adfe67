package dev.millrace.bench.report;

import dev.millrace.bench.result.Curve;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Sample;
import dev.millrace.toolkit.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a run prints of its sweeps: for each curve, a line of figures for each pool. */
final class CurveTable {
  private CurveTable() {}

  /** Returns the tables, each followed by an empty line. */
  static List<String> lines(Results results) {
    List<String> lines = new ArrayList<>();
    for (Curve curve : Curve.allOf(results.run().orElseThrow())) {
      if (curve.isSwept()) {
        lines.addAll(table(results, curve).lines());
        lines.add("");
      }
    }
    return lines;
  }

  private static TextTable table(Results results, Curve curve) {
    TextTable table = new TextTable();
    String figure =
        curve.metric() == Metric.CPU ? "CPU/op" : "time/op, and how far its 95% interval reaches";
    table.add(curve.title() + ": " + figure);
    addRow(table, "", curve.values(), "");
    for (String contender : curve.contenders()) {
      List<String> cells =
          curve.samples(results, contender, curve.metric()).stream()
              .map(sample -> sample.map(each -> cell(each, curve)).orElse(Figures.ABSENT))
              .toList();
      addRow(table, contender, cells, CurveFindings.scaling(results, curve, contender).orElse(""));
    }
    CurveFindings.indifference(results, curve).ifPresent(finding -> table.add("  " + finding));
    return table;
  }

  private static String cell(Sample sample, Curve curve) {
    return Figures.of(sample)
        + sample
            .interval()
            .filter(any -> curve.metric() == Metric.SCORE)
            .map(
                ends ->
                    String.format(
                        Locale.ROOT, " +-%.0f%%", 100 * (Math.sqrt(ends.high() / ends.low()) - 1)))
            .orElse("");
  }

  private static void addRow(TextTable table, String name, List<String> cells, String remark) {
    table.add(
        Stream.of(List.of("  " + name), cells, List.of(remark))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }
}
