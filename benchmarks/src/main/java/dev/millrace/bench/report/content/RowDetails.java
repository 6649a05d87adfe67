package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Caveats;
import dev.millrace.bench.result.JmhScore;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.SecondaryScore;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the main table leaves out of a JMH file's rows: secondary scores, caveats, and how JMH
 * scored them.
 */
final class RowDetails {
  private RowDetails() {}

  static void addTo(Panel panel, List<Row> rows, Function<Row, String> name, String quantity) {
    addJmhNotes(panel, rows);
    addSecondaryScores(panel, rows, name, quantity);
    addCaveats(panel, rows, name);
  }

  private static void addJmhNotes(Panel panel, List<Row> rows) {
    if (rows.stream().anyMatch(Row::differsFromJmh)) {
      panel.notes.add(JmhScore.WHY_IT_DIFFERS);
    }
    if (rows.stream()
        .flatMap(row -> row.jmhScore().stream())
        .anyMatch(each -> each.error().isPresent())) {
      panel.notes.add(
          "± is JMH's 99.9% error, over iterations. No verdict rests on it, since iterations do not show how much another fork would differ.");
    }
  }

  private static void addSecondaryScores(
      Panel panel, List<Row> rows, Function<Row, String> name, String quantity) {
    Table table =
        new Table(
            List.of(Cell.words("Secondary score", ""), Cell.of(quantity), Cell.of("JMH's score")));
    for (Row row : rows) {
      for (SecondaryScore score : row.secondaryScores()) {
        Cell figure =
            score
                .sample()
                .map(sample -> Cell.of(PageFormat.figure(sample)))
                .orElseGet(() -> Cell.of(PageFormat.ABSENT, "no usable score"));
        table
            .rows()
            .add(
                List.of(
                    Cell.words(name.apply(row) + ": " + score.name(), ""),
                    figure,
                    score.jmhScore().map(PageFormat::jmhScore).orElse(Cell.of(PageFormat.ABSENT))));
      }
    }
    if (!table.rows().isEmpty()) {
      panel.tables.add(table);
      panel.notes.add(
          "A secondary score belongs to one method of a @Group, or to a counter. A group's own"
              + " throughput is the sum over its methods, and its own time is a mean over them.");
    }
  }

  /** Rows that have the same caveat share a line. */
  private static void addCaveats(Panel panel, List<Row> rows, Function<Row, String> name) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (Row row : rows) {
      Caveats caveats = row.caveats();
      Stream.of(
              caveats.fault().map(fault -> fault + ". Such a score is left out"),
              caveats.noForks().map(reason -> reason + ". It gets no interval and no verdict"),
              caveats.conversion())
          .flatMap(Optional::stream)
          .forEach(
              text -> names.computeIfAbsent(text, any -> new ArrayList<>()).add(name.apply(row)));
    }
    names.forEach(
        (text, labels) ->
            panel.points.add(
                (labels.size() == 1 ? labels.get(0) : "Each of " + String.join("; ", labels))
                    + ": "
                    + text
                    + "."));
  }
}
