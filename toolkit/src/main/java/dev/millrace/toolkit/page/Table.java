package dev.millrace.toolkit.page;

import java.util.ArrayList;
import java.util.List;

/**
 * Rows under headings. The first cell of each row names it.
 *
 * @param head the headings
 * @param rows each as long as the head
 * @param stacked whether a phone shows each row as a block, without the head. Otherwise the table
 *     scrolls sideways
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
}
