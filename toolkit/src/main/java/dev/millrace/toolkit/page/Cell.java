package dev.millrace.toolkit.page;

import java.util.List;
import java.util.stream.Stream;

/**
 * A cell of a table.
 *
 * @param text what it says
 * @param note what it adds, in small print; may be empty
 * @param style a class of the style sheet, or empty
 * @param target the anchor of the section that it leads to, or empty
 * @param more what stands under it in the same cell
 */
public record Cell(String text, String note, String style, String target, List<Cell> more) {
  /** Makes a cell that says one thing. */
  public Cell(String text, String note, String style, String target) {
    this(text, note, style, target, List.of());
  }

  /** Returns words that lead to a section, or to a row of a list. */
  public static Cell link(String text, String target) {
    return new Cell(text, "", "", target);
  }

  /** Returns one cell that holds all these, of which there is at least one. */
  public static Cell stack(List<Cell> cells) {
    Cell top = cells.get(0);
    return new Cell(top.text, top.note, top.style, top.target, cells.subList(1, cells.size()));
  }

  /** Returns a cell of text that may wrap. */
  public static Cell words(String text, String note) {
    return new Cell(text, note, "words", "");
  }

  /** Returns a cell of a few words, which may be as narrow as the longest of them. */
  public static Cell label(String text, String note) {
    return new Cell(text, note, "label", "");
  }

  /** Returns a cell that holds a figure or a short name. */
  public static Cell of(String text, String note) {
    return new Cell(text, note, "", "");
  }

  /** Returns the same with no note. */
  public static Cell of(String text) {
    return of(text, "");
  }

  /** Returns this with another note. */
  public Cell noted(String other) {
    return new Cell(text, other, style, target, more);
  }

  /** Returns this, and then what stands under it. */
  public List<Cell> parts() {
    return Stream.concat(Stream.of(this), more.stream()).toList();
  }
}
