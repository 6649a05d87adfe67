package dev.millrace.toolkit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns for a terminal. The first and the last are text; those between are figures. */
public final class TextTable {
  /** A longer name pushes its own line out, and leaves the others narrow. */
  private static final int WIDEST_COLUMN = 100;

  private final List<List<String>> rows = new ArrayList<>();

  /** Adds a row. One with a single cell is a heading, and is not part of any column. */
  public void add(String... cells) {
    rows.add(Stream.of(cells).map(Text::plain).toList());
  }

  /** Returns the rows, aligned. */
  public List<String> lines() {
    int[] widths =
        IntStream.range(0, rows.stream().mapToInt(List::size).max().orElse(0))
            .map(this::width)
            .toArray();
    return rows.stream().map(row -> row.size() == 1 ? row.get(0) : line(row, widths)).toList();
  }

  private int width(int column) {
    return rows.stream()
        .filter(row -> row.size() > Math.max(1, column))
        .mapToInt(row -> Math.min(WIDEST_COLUMN, row.get(column).length()))
        .reduce(1, Math::max);
  }

  private static String line(List<String> row, int[] widths) {
    return IntStream.range(0, row.size())
        .mapToObj(
            i -> {
              String align = i == 0 || i == widths.length - 1 ? "%-" : "%";
              return String.format(align + widths[i] + "s", row.get(i));
            })
        .collect(Collectors.joining("  "))
        .stripTrailing();
  }
}
