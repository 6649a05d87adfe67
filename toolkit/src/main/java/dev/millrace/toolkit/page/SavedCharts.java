package dev.millrace.toolkit.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.toolkit.chart.Chart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Distinguishes the charts of an earlier report from other files. A matching name is not enough:
 * the content must also be what the report wrote.
 *
 * @param folder where the charts are
 * @param html the earlier report's page, which may be missing
 * @param markdown its Markdown twin, which may be missing too
 */
record SavedCharts(Path folder, Path html, Path markdown) {

  /** Returns the files that a report wrote, and that nobody has changed since. */
  List<Path> list() throws IOException {
    List<Path> charts = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && isChart(file)) {
            charts.add(file);
          }
        }
      }
    }
    return charts;
  }

  /** Returns whether a file holds exactly this chart. */
  static boolean holds(Path file, Chart chart) throws IOException {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && text(file).equals(chart.svg());
  }

  private boolean isChart(Path file) throws IOException {
    String name = file.getFileName().toString();
    if (name.matches(Chart.HASHED_FILE)) {
      return name.equals(Chart.nameOf(text(file)) + ".svg");
    }
    return name.matches(Chart.HEADLINE_FILE) && isShown(name, text(file));
  }

  /** A headline's name has no hash, so each page that is still there must show it. */
  private boolean isShown(String name, String svg) throws IOException {
    boolean hasHtml = Files.exists(html);
    boolean hasMarkdown = Files.exists(markdown);
    return (hasHtml || hasMarkdown)
        && svg.startsWith("<svg aria-label=")
        && (!hasHtml || text(html).contains(svg))
        && (!hasMarkdown || text(markdown).contains("](charts/" + name + ")"));
  }

  /** Git may have changed the line ends, and somebody's own file need not be text. */
  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n").stripTrailing();
  }
}
