package dev.millrace.toolkit.page;

import java.util.List;

/**
 * A table whose rows open to show their details.
 *
 * @param title its heading
 * @param head the headings of the columns
 * @param rows in reading order
 * @param detailsInMarkdown whether the Markdown has the details too, or only the table
 */
public record RowList(String title, List<Cell> head, List<Row> rows, boolean detailsInMarkdown) {
  /**
   * One of the rows.
   *
   * @param title what it is called
   * @param lines what it shows while it is closed; each is as long as the head
   * @param panels its details
   */
  public record Row(String title, List<List<Cell>> lines, List<Panel> panels) {
    /** Returns the fragment that leads here. */
    public String anchor() {
      return Section.anchorOf(title);
    }
  }
}
