package dev.millrace.toolkit.page;

/**
 * A cell of a table.
 *
 * @param text what it says
 * @param note what it adds, in small print; may be empty
 * @param style a class of the style sheet, or empty
 * @param target the anchor of the section that it leads to, or empty
 */
public record Cell(String text, String note, String style, String target) {
  /** Returns a cell of text that may wrap. */
  public static Cell words(String text, String note) {
    return new Cell(text, note, "words", "");
  }

  /** Returns a cell that holds a figure or a short name. */
  public static Cell of(String text, String note) {
    return new Cell(text, note, "", "");
  }

  /** Returns the same with no note. */
  public static Cell of(String text) {
    return of(text, "");
  }
}
