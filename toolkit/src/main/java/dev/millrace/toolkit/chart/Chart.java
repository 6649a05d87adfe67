package dev.millrace.toolkit.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/**
 * A drawn chart.
 *
 * @param name its file's name without the ending; never text from an input
 * @param caption what it shows
 * @param svg one SVG element, in which every label is escaped
 */
public record Chart(String name, String caption, String svg) {
  /** Matches the name of a file that {@link #nameOf} named. */
  public static final String HASHED_FILE = "chart-[0-9a-f]{12}\\.svg";

  /** Matches the name of a headline's file. */
  public static final String HEADLINE_FILE = "headline-\\d+\\.svg";

  static Chart of(String caption, String svg) {
    return new Chart(nameOf(svg), caption, svg);
  }

  /** Returns the name for this content. Saved charts are recognised by it, so it cannot change. */
  public static String nameOf(String svg) {
    String hash = UUID.nameUUIDFromBytes(svg.getBytes(UTF_8)).toString();
    return "chart-" + hash.substring(hash.length() - 12);
  }

  /** Returns this under a name that stays the same from run to run, so that others can link it. */
  public Chart asHeadline(int input) {
    return new Chart("headline-" + input, caption, svg);
  }

  /** Returns its place in a report's folder. */
  public String file() {
    return "charts/" + name + ".svg";
  }
}
