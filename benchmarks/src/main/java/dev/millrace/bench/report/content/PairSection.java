package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Row;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.PairPicker;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The form that compares any two pools, on every case that both ran. */
final class PairSection {
  private PairSection() {}

  static Section of(List<Input> runs) {
    Map<String, CaseResults> measures = new LinkedHashMap<>();
    runs.stream()
        .flatMap(input -> CaseResults.allOf(input).stream())
        .filter(measured -> measured.ranked() && measured.rows().size() > 1)
        .forEach(
            measured ->
                measures.putIfAbsent(
                    measured.plannedCase().id() + " " + measured.metric(), measured));
    List<PairPicker.Row> rows = new ArrayList<>();
    for (CaseResults measure : measures.values()) {
      List<CaseResults> inEachRun =
          CaseResults.inEach(runs, measure.plannedCase(), measure.metric());
      rows.add(
          new PairPicker.Row(
              measure.briefTitle(), inEachRun.stream().map(PairSection::grid).toList()));
    }
    return new Section(
        "Any two pools",
        Section.Display.HTML_PART,
        rows.isEmpty() ? List.of() : List.of(panel(runs, rows)));
  }

  private static Panel panel(List<Input> runs, List<PairPicker.Row> rows) {
    Map<String, String> names = new LinkedHashMap<>();
    rows.stream()
        .flatMap(row -> row.grids().stream())
        .flatMap(grid -> grid.ids().stream())
        .forEach(id -> names.putIfAbsent(id, PoolNames.of(id)));
    List<String> columns =
        runs.stream().map(input -> input.label().isEmpty() ? "Ratio" : input.label()).toList();
    Panel panel = new Panel("");
    panel.pickers.add(new PairPicker(names, List.copyOf(names.keySet()), columns, rows));
    panel.notes.add(
        "Each ratio has its 95% interval and its verdict. Service cases and costs have no ratios, so they are left out.");
    return panel;
  }

  /** A pool that has no rival on a case is left out, so that every pool offered has a ratio. */
  private static PairPicker.Grid grid(CaseResults measured) {
    List<Row> pools = measured.rows().size() > 1 ? measured.rows() : List.of();
    return new PairPicker.Grid(
        pools.stream().map(Row::member).toList(),
        pools.stream()
            .map(one -> pools.stream().map(other -> cell(one, other, measured.metric())).toList())
            .toList());
  }

  private static Cell cell(Row one, Row other, Metric metric) {
    return PageFormat.full(one.over(other, metric), metric);
  }
}
