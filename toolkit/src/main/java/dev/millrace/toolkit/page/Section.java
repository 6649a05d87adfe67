package dev.millrace.toolkit.page;

import java.util.List;

/**
 * A heading and what stands under it.
 *
 * @param title the heading
 * @param display how prominent it is
 * @param panels shown side by side, where there is room
 * @param lists shown under the panels
 */
public record Section(String title, Display display, List<Panel> panels, List<RowList> lists) {
  /** How prominent a section is. */
  public enum Display {
    /** A part of the page, which the menu lists. */
    PART,
    /** The same, for a part that cannot work in Markdown. */
    HTML_PART,
    /** It belongs to the part before it. */
    OPEN,
    /** The same, but closed until the reader opens it. */
    FOLDED,
    /** Folded in the HTML, and left out of the Markdown, which must stay short. */
    HTML_FOLDED
  }

  /** Makes a section that has only panels. */
  public Section(String title, Display display, List<Panel> panels) {
    this(title, display, panels, List.of());
  }

  /** Returns the fragment that leads to the section with this title. */
  public static String anchorOf(String title) {
    String slug = title.replaceAll("[^A-Za-z0-9.]+", "-");
    return slug.equals(title.replace(' ', '-'))
        ? slug
        : slug + "-" + Integer.toHexString(title.hashCode());
  }

  /** Returns the fragment that leads here. */
  public String anchor() {
    return anchorOf(title);
  }

  /** Returns whether it is a part of the page. */
  public boolean major() {
    return display == Display.PART || display == Display.HTML_PART;
  }

  /** Returns whether it is closed at first. */
  public boolean folded() {
    return display == Display.FOLDED || display == Display.HTML_FOLDED;
  }

  /** Returns whether the Markdown has it. */
  public boolean inMarkdown() {
    return display != Display.HTML_PART && display != Display.HTML_FOLDED;
  }
}
