package dev.millrace.toolkit.page;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows under headings. The first cell of each row names it.
 *
 * @param head the headings
 * @param rows each as long as the head
 * @param stacked whether a phone shows each row as a block, with a heading before each cell.
 *     Otherwise the table scrolls sideways
 */
public record Table(List<Cell> head, List<List<Cell>> rows, boolean stacked) {
  /** Makes a table that scrolls. */
  public Table(List<Cell> head, List<List<Cell>> rows) {
    this(head, rows, false);
  }

  /** Begins such a table with no rows. */
  public Table(List<Cell> head) {
    this(head, new ArrayList<>());
  }

  /**
   * A cell of a row.
   *
   * @param column the heading that it carries in a stacked table; otherwise empty
   * @param cell its content
   */
  public record Entry(String column, Cell cell) {}

  /** Returns the cells of each row, with their headings. */
  public List<List<Entry>> entries() {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> new Entry(stacked ? head.get(i).text() : "", row.get(i)))
                    .toList())
        .toList();
  }
}
