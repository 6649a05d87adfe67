package dev.millrace.bench.report.page;

import java.util.List;

/**
 * A heading and what stands under it.
 *
 * @param title the heading
 * @param major whether it is a part of the page, or else belongs to the part before it
 * @param panels shown side by side, where there is room
 */
public record Section(String title, boolean major, List<Panel> panels) {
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
}
