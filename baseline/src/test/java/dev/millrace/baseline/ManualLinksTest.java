package dev.millrace.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The links between the manual's pages. */
class ManualLinksTest {
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern NAMED_ANCHOR = Pattern.compile("<a id=\"([^\"]+)\">");

  static List<Path> pages() throws IOException {
    Stream<Path> others =
        Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md", "results/README.md")
            .map(name -> Path.of("..", name));
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      return Stream.concat(others, docs.filter(file -> file.toString().endsWith(".md"))).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachLeadsToAFileAndItsHeading(Path page) throws IOException {
    for (String link : find(LOCAL_LINK, page).toList()) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);

      assertThat(target).exists();
      if (parts.length == 2 && target.toString().endsWith(".md")) {
        assertThat(anchorsOf(target)).as(link).contains(parts[1]);
      }
    }
  }

  private static Stream<String> anchorsOf(Path page) throws IOException {
    return Stream.concat(
        find(HEADING, page).map(ManualLinksTest::anchor), find(NAMED_ANCHOR, page));
  }

  private static Stream<String> find(Pattern pattern, Path page) throws IOException {
    return pattern.matcher(Files.readString(page)).results().map(match -> match.group(1));
  }

  /** As GitHub makes it. */
  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d_ -]", "").replace(' ', '-');
  }
}
