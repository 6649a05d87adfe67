package dev.millrace.bench.report;

import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.RowPair;
import dev.millrace.bench.result.SecondaryScore;
import dev.millrace.toolkit.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code compare} prints of the methods of a group, whose total can hide a slowdown. */
final class SecondaryScoreTable {
  private SecondaryScoreTable() {}

  /** Returns the table under its heading, or nothing if no row has a secondary score. */
  static List<String> lines(List<RowPair> pairs) {
    List<RowPair> shown =
        pairs.stream().filter(pair -> pair.comparable() && !names(pair).isEmpty()).toList();
    if (shown.isEmpty()) {
      return List.of();
    }
    TextTable table = new TextTable();
    table.add("", "old", "new", "ratio", "95% interval");
    shown.forEach(pair -> names(pair).forEach(name -> addRow(table, pair, name)));
    List<String> lines = new ArrayList<>();
    lines.add("");
    lines.add("Secondary scores (a @Group's methods, or counters) do not affect the exit code:");
    lines.addAll(table.lines());
    return lines;
  }

  private static void addRow(TextTable table, RowPair pair, String name) {
    SecondaryScore before = score(pair.before(), name);
    SecondaryScore after = score(pair.after(), name);
    Optional<Ratio> ratio = after.over(before);
    table.add(
        pair.label() + ": " + name,
        before.sample().map(Figures::of).orElse("no score"),
        after.sample().map(Figures::of).orElse("no score"),
        ratio.map(Figures::ratio).orElse(Figures.ABSENT),
        ratio.map(Figures::interval).orElse(Figures.ABSENT));
  }

  private static List<String> names(RowPair pair) {
    return Stream.of(pair.before(), pair.after())
        .flatMap(row -> row.secondaryScores().stream())
        .map(SecondaryScore::name)
        .distinct()
        .toList();
  }

  private static SecondaryScore score(Row row, String name) {
    return row.secondaryScores().stream()
        .filter(score -> score.name().equals(name))
        .findFirst()
        .orElseGet(() -> new SecondaryScore(name, Optional.empty(), Optional.empty()));
  }
}
