package dev.millrace.bench.report.chart;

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
  /** Matches the name of every chart's file. */
  public static final String FILE_PATTERN = "(chart-[0-9a-f]{12}|headline-\\d+)\\.svg";

  static Chart of(String caption, String svg) {
    String hash = UUID.nameUUIDFromBytes(svg.getBytes(UTF_8)).toString();
    return new Chart("chart-" + hash.substring(hash.length() - 12), caption, svg);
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
