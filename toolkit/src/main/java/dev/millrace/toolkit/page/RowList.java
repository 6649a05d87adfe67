package dev.millrace.toolkit.page;

import java.util.List;

/**
 * A table whose rows open to show their details. Its columns are repeated for each run. Where the
 * runs do not fit side by side, each gets a line of its own, with its label.
 *
 * @param title its heading
 * @param head the headings of the columns
 * @param rows in reading order
 * @param detailsInMarkdown whether the Markdown has the details too, or only the table
 */
public record RowList(String title, Line head, List<Row> rows, boolean detailsInMarkdown) {
  /**
   * One of the rows.
   *
   * @param id what links call it
   * @param title what it is called
   * @param lines what it shows while it is closed; each has the same columns as the head
   * @param panels its details
   */
  public record Row(String id, String title, List<Line> lines, List<Panel> panels) {
    /** Returns the fragment that leads here. */
    public String anchor() {
      return Section.anchorOf(id);
    }
  }

  /**
   * A line across all runs.
   *
   * @param name its first cell
   * @param groups the cells of each run
   */
  public record Line(Cell name, List<Group> groups) {
    /** Returns a line of a list that is not divided by run. */
    public static Line of(Cell name, Cell... cells) {
      return new Line(name, List.of(new Group("", List.of(cells))));
    }
  }

  /**
   * One run's part of a line.
   *
   * @param label what tells the run from the others; empty if it is alone
   * @param cells its figures
   */
  public record Group(String label, List<Cell> cells) {}

  /** Returns the class of the style sheet that says how much room the runs need. */
  public String layout() {
    int runs = head.groups().size();
    return runs == 1 ? "one" : runs == 2 ? "two" : runs <= 4 ? "few" : "many";
  }
}
