package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportOnRunsTest {
  @TempDir private static Path shared;
  private static Path report;
  private static Document page;

  @TempDir private Path folder;

  @BeforeAll
  static void reportOnAFullRun() throws IOException {
    report = shared.resolve("report");
    Cli.run("report", Reports.fullRun(shared.resolve("run"), 3).path(), "--out", report)
        .exitedWith(0);
    page = Reports.html(report);
  }

  @Test
  void eachCaseHasOneRowWithItsWinsTiesAndLosses() {
    var cases = page.getElementById("Each-case");

    assertThat(page.selectFirst("section").text()).contains("Test CPU, 2 cores", "Test VM 17.0");
    assertThat(cases.text())
        .contains("better on 21, the same on 6, worse on 1 and inconclusive on 0");
    assertThat(cases.select(".list > details")).hasSize(17).noneMatch(row -> row.hasAttr("open"));
    assertThat(Reports.rows(cases))
        .anyMatch(
            row ->
                row.matches(
                    "Round trip, 1 caller roundTrip.single: .* ▲ 4.00× faster . ▲ 4.00× JDK pool, linked queue"))
        .anyMatch(row -> row.matches("Shutdown at once .* ▼ 0.50× slower . ▼ 0.50× .*"))
        .anyMatch(row -> row.startsWith("Wait at 1,000 a second, CPU paced.1k | = 1.00× same"));
    assertThat(page.getElementById("In-short").text())
        .contains("ahead on 21 of 29 rows, level on 7, unclear on 0 and behind on 1");
    assertThat(Reports.rows(page.getElementById("Every-pool-over-the-baseline")))
        .anyMatch(row -> row.matches("Shutdown at once .* ▼ 0.50× slower .* – cannot .*"));
  }

  @Test
  void aWorkloadShowsEachForkAndItsCosts() {
    var section = page.getElementById("shutdown.now");

    assertThat(section.text())
        .contains("Lower is better", "fork-join (does not hand its backlog back)");
    assertThat(Reports.rows(section))
        .contains("Millrace millrace | 2.00 µs | ▼ 0.50× 0.49–0.51, slower | 1.50 µs | 24.0 B | 3");
    assertThat(section.select("svg text").eachText()).contains("Millrace", "2 µs");
    int contenders = section.select("tbody tr").size();
    assertThat(section.select("svg path")).hasSize(contenders * (1 + 3));
  }

  @Test
  void latencyGetsCurvesSweepsGetLinesAndTheVariantsASection() {
    assertThat(page.getElementById("paced.1k").select("svg text").eachText())
        .contains("p50", "p99.9");
    assertThat(page.getElementById("By-task-size").select("svg text").eachText())
        .contains("empty", "1 µs", "50 µs", "JBoss pool");
    assertThat(page.getElementById("Queue-or-engine").text())
        .contains(
            "Queue alone (“JDK pool, Millrace queue” over “JDK pool, linked queue”): better on 0, the same on 4")
        .contains("“Millrace, array queue” over “JDK pool, array queue”");
  }

  @Test
  void theEndGivesTheNoiseAndEveryLinkWorks() {
    assertThat(page.getElementById("The-noise").text()).contains("Round trip, 1 caller: 1.00×");
    assertThat(page.getElementById("shutdown.now").select(".files a").eachAttr("href"))
        .allMatch(href -> href.contains("/shutdown.now_"))
        .anyMatch(href -> href.endsWith("round-3/shutdown.now_millrace.json"));
    assertThat(page.select("a[href^=./]").eachAttr("href"))
        .hasSizeGreaterThan(300)
        .allSatisfy(href -> assertThat(report.resolve(href)).isRegularFile());
    assertThat(page.select("a[href^=#]").eachAttr("href"))
        .allSatisfy(href -> assertThat(page.getElementById(href.substring(1))).isNotNull());
    assertThat(page.html()).doesNotContain(shared.toString());
  }

  @Test
  void theMarkdownLeadsWithTheSameAnswerAndLeavesOutTheDetails() throws IOException {
    Document markdown = Reports.markdown(report);

    assertThat(Reports.rows(markdown.selectFirst("table")))
        .isEqualTo(Reports.rows(page.selectFirst("table")));
    assertThat(markdown.selectFirst("ul").text()).isEqualTo(page.selectFirst("ul").text());
    assertThat(Reports.rows(markdown))
        .containsAll(
            page.select("summary .line").stream()
                .flatMap(line -> Reports.rows(line).stream())
                .toList())
        .hasSizeLessThan(60);
    assertThat(markdown.select("a[href^=#]").eachAttr("href"))
        .isNotEmpty()
        .allSatisfy(href -> assertThat(markdown.getElementById(href.substring(1))).isNotNull());
    assertThat(markdown.select("summary").eachText()).contains("Limits", "Method");
    assertThat(markdown.select("img").eachAttr("src")).containsExactly("charts/headline-1.svg");
    assertThat(Reports.files(report.resolve("charts"))).containsOnlyKeys("headline-1.svg");
  }

  @Test
  void theSameInputGivesTheSameBytesInAnyLocale() throws IOException {
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      Cli.run("report", shared.resolve("run"), "--out", folder).exitedWith(0);
    } finally {
      Locale.setDefault(usual);
    }

    assertThat(Reports.files(folder)).isEqualTo(Reports.files(report));
  }

  @Test
  void severalRunsStandSideBySideAndAreNotPooled() throws IOException {
    Path first = small(folder.resolve("a/run"), 500).path();
    Path second = small(folder.resolve("b/run"), 100).path();

    Cli.run("report", first, second, "--out", folder).exitedWith(0);

    Document both = Reports.html(folder);
    assertThat(Reports.rows(both.getElementById("roundTrip.single")))
        .anyMatch(row -> row.matches(".* 2.00× no verdict . 2.00× .* 10.0× no verdict . 10.0× .*"));
    assertThat(both.getElementById("roundTrip.single").select("h4").eachText())
        .containsExactly("Input 1: run", "Input 2: run");
    assertThat(both.select("a[href$=run.json]").eachAttr("href"))
        .containsExactly("./a/run/run.json", "./b/run/run.json");
  }

  @Test
  void anotherContenderCanBeTheBaseline() throws IOException {
    Path run = small(folder.resolve("run"), 500).path();

    Cli.run("report", run, "--out", folder, "--baseline", "millrace").exitedWith(0);

    assertThat(Reports.rows(Reports.html(folder)))
        .anyMatch(row -> row.contains("jdk-linked | 1.00 µs | 0.50×"));
  }

  @Test
  void failuresAndMissingForksAreSaidAtTheTopAndListedAtTheEnd() throws IOException {
    RunFolder run = small(folder.resolve("run"), 0);
    Runs.fail(run, new Failure(1, "roundTrip.single", "lock-condition", "timed out after 60 s"));

    Cli.run("report", run.path(), "--out", folder).exitedWith(0);

    Document troubled = Reports.html(folder);
    assertThat(troubled.selectFirst("section").text())
        .contains("1 fork failed. The run is unfinished.");
    assertThat(Reports.rows(troubled.getElementById("roundTrip.single")).get(0))
        .contains("– unfinished");
    assertThat(troubled.getElementById("What-failed").select("li").eachText())
        .containsExactly(
            "FAILED: roundTrip.single on lock-condition, round 1: timed out after 60 s.",
            "roundTrip.single lacks forks of millrace.");
  }

  @Test
  void theCommandKeepsAFilesWordsAsWords() throws IOException {
    Path run = small(folder.resolve("run"), 500).path();
    Path description = run.resolve("run.json");
    Files.writeString(
        description,
        Files.readString(description)
            .replace("\"plugins\" : [ ]", "\"plugins\": [\"a';rm x\\n```.jar\"]"));

    Cli.run("report", run, "--out", folder).exitedWith(0);

    for (Document form : List.of(Reports.html(folder), Reports.markdown(folder))) {
      assertThat(form.select("pre").last().text()).endsWith("--plugin 'a'\\'';rm x ```.jar'");
    }
  }

  private static RunFolder small(Path path, double millraceNanos) throws IOException {
    return Runs.fill(
        Runs.begin(path, Preset.QUICK, 1, "roundTrip.single"),
        fork -> fork.contender().equals("millrace") ? millraceNanos : 1_000);
  }

  @Test
  void anotherKindOfPoolIsSetAgainstItsOwnBaseline() throws IOException {
    RunFolder run =
        Runs.fill(
            Runs.begin(folder.resolve("run"), Preset.FULL, 2, "growing"),
            fork -> (fork.contender().equals("jdk-core-timeout") ? 8_000 : 1_000) + fork.round());

    Cli.run("report", run.path(), "--out", folder.resolve("out")).exitedWith(0);

    assertThat(Reports.rows(Reports.html(folder.resolve("out")).getElementById("growing.burst")))
        .anyMatch(row -> row.matches("A pool that grows .* 7.99× faster . = 1.00× .*"));
  }
}
