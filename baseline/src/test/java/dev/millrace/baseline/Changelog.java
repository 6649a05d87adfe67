package dev.millrace.baseline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The breaks that a changelog names: whatever is in backticks after "Breaks:" on a line. */
record Changelog(List<String> breaks) {
  private static final Pattern LINE = Pattern.compile("Breaks:(.*)");
  private static final Pattern NAME = Pattern.compile("`([^`]+)`");

  static Changelog parse(String text) {
    return new Changelog(
        LINE.matcher(text)
            .results()
            .flatMap(line -> NAME.matcher(line.group(1)).results())
            .map(name -> name.group(1))
            .toList());
  }

  /** Returns the uses in one of this module's lists that the project's changelog does not break. */
  static List<Use> stillPromised(String list) throws IOException {
    return parse(Files.readString(Path.of("../CHANGELOG.md")))
        .unbroken(Files.readString(Path.of("src/test/resources", list)));
  }

  List<Use> unbroken(String list) {
    return list.lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(Use::parse)
        .filter(use -> breaks.stream().noneMatch(use::isPartOf))
        .toList();
  }
}
