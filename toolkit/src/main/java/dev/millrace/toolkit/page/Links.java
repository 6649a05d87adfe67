package dev.millrace.toolkit.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A list of files beside the report.
 *
 * @param summary what they are
 * @param files their paths, from the report's folder
 */
public record Links(String summary, List<String> files) {
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9._/-]+");

  /**
   * One of the files.
   *
   * @param name its path, to read
   * @param href its path, percent-encoded
   */
  public record Link(String name, String href) {}

  /** Returns a link to each file. */
  public List<Link> each() {
    return files.stream().map(Links::link).toList();
  }

  /** Returns whether the list is folded away in the HTML, and left out of the Markdown. */
  public boolean folded() {
    return files.size() > 1;
  }

  private static Link link(String path) {
    return new Link(path, "./" + encoded(path));
  }

  private static String encoded(String path) {
    HexFormat percent = HexFormat.of().withPrefix("%").withUpperCase();
    return UNSAFE.matcher(path).replaceAll(run -> percent.formatHex(run.group().getBytes(UTF_8)));
  }
}
