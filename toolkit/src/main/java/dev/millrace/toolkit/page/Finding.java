package dev.millrace.toolkit.page;

import java.util.List;

/**
 * A statement that may hold links.
 *
 * @param term what it is about, in bold
 * @param phrases what it says, with a space between each and the next. Their notes are not shown
 */
public record Finding(String term, List<Cell> phrases) {
  /** Makes one from its phrases. */
  public Finding(String term, Cell... phrases) {
    this(term, List.of(phrases));
  }
}
