package dev.millrace.bench.report.page;

import java.util.ArrayList;
import java.util.List;

/**
 * Rows under headings. The first cell of each row names it.
 *
 * @param head the headings
 * @param rows each as long as the head
 */
public record Table(List<Cell> head, List<List<Cell>> rows) {
  /** Begins a table with no rows. */
  public Table(List<Cell> head) {
    this(head, new ArrayList<>());
  }
}
