package dev.millrace.bench.report.content;

import static dev.millrace.bench.report.content.SmallRuns.inputs;
import static dev.millrace.bench.report.content.SmallRuns.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Results;
import dev.millrace.toolkit.page.Page;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChartsTest {
  @TempDir private Path folder;

  @Test
  void runsSideBySideHaveTheSameAxis() throws IOException {
    List<Input> runs = inputs(timed(100), timed(300));
    Section cases = CaseSection.of(runs, new RawFiles(runs, folder));

    List<Panel> panels =
        new Page("", List.of(cases)).sections().get(0).lists().get(0).rows().get(0).panels();

    Document fast = drawn(panels.get(0));
    Document slow = drawn(panels.get(1));
    assertThat(fast.select("text").outerHtml())
        .contains("100 ns")
        .isEqualTo(slow.select("text").outerHtml());
    assertThat(fast.select("path").outerHtml() + fast.select("circle").outerHtml())
        .isNotEqualTo(slow.select("path").outerHtml() + slow.select("circle").outerHtml());
  }

  @Test
  void theHeadlineHasThePoolsWithOptionsUnderThePlainOne() throws IOException {
    Results run =
        SmallRuns.of(
            folder,
            "throughput.1us,equipped.1us,shutdown.idle",
            "millrace,jdk-linked,millrace-guide,millrace-starter,jdk-by-hand",
            times(Map.of("millrace", 250, "millrace-guide", 500, "millrace-starter", 2_000)));

    assertThat(drawn(Headline.section(inputs(run)).panels().get(0)).select("text").eachText())
        .containsSubsequence(
            "Plain pool", "Guide's options", "Starter's options", "Shutdown when idle")
        .containsSubsequence("4.00×", "2.00×", "0.50×")
        .contains("1 µs tasks", "over the JDK");
  }

  private Results timed(int nanos) throws IOException {
    return SmallRuns.of(
        folder,
        "throughput.1us",
        "millrace,jdk-linked",
        times(Map.of("millrace", nanos, "jdk-linked", 2 * nanos)));
  }

  private static Document drawn(Panel panel) {
    return Jsoup.parse(panel.charts.get(0).svg());
  }
}
