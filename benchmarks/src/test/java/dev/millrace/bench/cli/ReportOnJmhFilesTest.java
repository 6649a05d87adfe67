package dev.millrace.bench.cli;

import static dev.millrace.bench.result.JmhJson.result;
import static dev.millrace.bench.result.JmhJson.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.result.JmhJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportOnJmhFilesTest {
  @TempDir private Path folder;
  private Path out;

  @BeforeEach
  void chooseAFolder() {
    out = folder.resolve("deep/report");
  }

  @Test
  void methodsShareAChartAndOneCanBeTheBaseline() throws IOException {
    Path file =
        file(result("a.B.old", "ops/ms", 10, 10.1), result("a.B.fresh", "ops/s", 30_000, 30_300));

    Cli.run("report", file, "--out", out, "--baseline", "old").exitedWith(0);

    Document page = Reports.html(out);
    assertThat(page.text()).contains("a.B (throughput)", "higher is better", "better on 1");
    assertThat(Reports.rows(page))
        .contains(
            "old | 10.0k ops/s | baseline | 2",
            "fresh | 30.1k ops/s | ▲ 3.00× 2.91–3.09, faster | 2");
  }

  @Test
  void aParameterCanBeTheBaselineAndANumericOneIsSwept() throws IOException {
    Path file = file(sized("x", 10, 1), sized("x", 200, 4), sized("y", 10, 2), sized("y", 200, 2));

    Cli.run("report", file, "--out", out, "--baseline", "impl=x").exitedWith(0);

    Document page = Reports.html(out);
    assertThat(Reports.rows(page))
        .contains(
            "impl=y, size=10 | 2.00 ns | 0.50× no verdict | 1",
            "impl=y, size=200 | 2.00 ns | 2.00× no verdict | 1");
    assertThat(page.select("svg").last().select("text").eachText())
        .contains("size", "10", "200", "impl=y");
  }

  @Test
  void aResultWithNoScoreIsListedAndExtremesAreDrawn() throws IOException {
    Path file =
        file(result("a.none", "ns/op", Double.NaN), result("a.wild", "ns/op", 1e-200, 1e200));

    Cli.run("report", file, "--out", out).exitedWith(0);

    assertThat(Reports.rows(Reports.html(out))).contains("none | – | – | – no usable score");
    assertThat(Reports.html(out).select("svg").outerHtml()).contains("wild").doesNotContain("NaN");
  }

  @Test
  void countedBatchesAreShownForOneCallInEveryInput() throws IOException {
    ObjectNode batches = JmhJson.batched(result("a.B.c", "ops/s", 50, 50), "thrpt", 10);
    Path other =
        JmhJson.write(
            folder.resolve("other.json"),
            JmhJson.secondary(batches, "gc.alloc.rate.norm", "B/op", 240, 240));

    Cli.run("report", file(result("a.B.c", "ops/s", 500, 500)), other, "--out", out).exitedWith(0);

    Document page = Reports.html(out);
    assertThat(Reports.rows(page)).contains("c | 500 ops/s | 2", "c | 500 ops/s | 24.0 B | 2");
    assertThat(page.text())
        .contains("c: JMH scored batches of 10 calls")
        .doesNotContain("cannot be compared");
  }

  @Test
  void timedBatchesOfDifferentSizesAreMarkedAndGetNoRatio() throws IOException {
    ObjectNode one = JmhJson.batched(result("a.B.one", "ns/op", 5, 5), "ss", 1);
    ObjectNode ten = JmhJson.batched(result("a.B.ten", "ns/op", 50, 50), "ss", 10);
    Path other = JmhJson.write(folder.resolve("other.json"), ten);

    Cli.run("report", file(one), other, "--out", out).exitedWith(0);
    assertThat(Reports.html(out).text())
        .contains("one batch of calls", "1 thread, batches of 10", "cannot be compared");

    Cli.run("report", file(one, ten), "--out", out, "--baseline", "one").exitedWith(0);
    assertThat(Reports.rows(Reports.html(out))).contains("ten, batches of 10 | 50.0 ns | – | 2");
  }

  @Test
  void aGroupsMethodsHaveFiguresOfTheirOwn() throws IOException {
    ObjectNode group = result("a.B.pipe", "ops/ms", 3, 3);
    JmhJson.secondary(JmhJson.secondary(group, "put", "ops/ms", 2, 2), "take", "ops/ms", 1, 1);

    Cli.run("report", file(group), "--out", out).exitedWith(0);

    assertThat(Reports.rows(Reports.html(out)))
        .contains(
            "pipe | 3.00k ops/s | 2",
            "pipe: put | 2.00k ops/s | 2.00k ops/s",
            "pipe: take | 1.00k ops/s | 1.00k ops/s");
  }

  @Test
  void forksThatAreMissingOrLeftOutAreExplained() throws IOException {
    Path file =
        file(
            result("a.B.inline", "ns/op", 5).put("forks", 0),
            result("a.B.flaky", "ns/op", 5, 0, 5));

    Cli.run("report", file, "--out", out).exitedWith(0);

    Document page = Reports.html(out);
    assertThat(Reports.rows(page))
        .contains("inline | 5.00 ns | 5.00 ns | –", "flaky | 5.00 ns | 3.33 ns | 2");
    assertThat(page.text())
        .contains(
            "inline: it ran inside JMH's own JVM (-f 0)", "flaky: its score is 0 in 1 of 3 forks");
  }

  @Test
  void theCopyOfTheInputHasItsFiguresAndNoLocalPaths() throws IOException {
    ObjectNode local = result("a.B.c", "ns/op", 1.25, 2.5).put("jvm", "/home/ada/jdk/bin/java");
    local.putArray("jvmArgs").add("-javaagent:/home/ada/agent.jar");
    ObjectNode plain = result("a.B.d", "ns/op", 3);

    Cli.run("report", file(local, plain), "--out", out).exitedWith(0);

    local.put("jvm", "java").putArray("jvmArgs").add("-javaagent:agent.jar");
    String copy = Reports.html(out).selectFirst("a[href$=jmh.json]").attr("href");
    assertThat(JmhJson.JSON.readTree(out.resolve(copy).toFile())).containsExactly(local, plain);
    assertThat(Reports.files(out).values()).noneMatch(text -> text.contains("/home/ada"));
  }

  @Test
  void namesStayTextEverywhere() throws Exception {
    String name = Reports.HOSTILE;
    Path file =
        file(
            with(result(name, "ns/op", 1, 2), name, "<b>\0\n&amp;"),
            with(result(name, "ns/op", 1, 2), name, "www.a.test ![i](https://a.test)"));

    Cli.run("report", file, "--out", out).exitedWith(0);

    for (Document form : List.of(Reports.html(out), Reports.markdown(out))) {
      assertThat(form.select("script, b, em, code, a[href*=test], img[src*=test]")).isEmpty();
      assertThat(form.select("h3").eachText()).contains(name + " (average time)");
      assertThat(form.select("td").eachText())
          .contains(name + "=<b> &amp;", name + "=www.a.test ![i](https://a.test)");
    }
    String chart = Reports.markdown(out).selectFirst("img").attr("src");
    var svg =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(out.resolve(chart).toFile());
    assertThat(svg.getElementsByTagName("script").getLength()).isZero();
    assertThat(svg.getDocumentElement().getTextContent()).contains("<script>", "&amp;");
    assertThat(Reports.files(folder).keySet())
        .allMatch(
            each ->
                each.matches(
                    "in.json|deep/report/(index.html|README.md|charts/chart-\\w+.svg|raw/\\w+/jmh.json)"));
  }

  @Test
  void badInputLeavesAnEarlierReportAsItWas() throws IOException {
    Path good = file(sized("x", 1, 1), with(sized("y", 1, 1), "other", "x"));
    Cli.run("report", good, "--out", out).exitedWith(0);
    Map<String, String> earlier = Reports.files(out);
    Path cut = Files.writeString(folder.resolve("cut.json"), "[{");

    Cli.run("report", good, cut, "--out", out).wasRefused(cut + ": the file is cut off");
    Cli.run("report", good, "--out", out, "--baseline", "z")
        .wasRefused("Unknown baseline 'z'", "impl=x");
    Cli.run("report", good, "--out", out, "--baseline", "x").wasRefused("could be impl=x, other=x");

    assertThat(Reports.files(out)).isEqualTo(earlier);
  }

  @Test
  void aNewReportReplacesTheOldChartsAndNothingElse() throws IOException {
    Cli.run("report", file(result("a.one", "ns/op", 1)), "--out", out).exitedWith(0);
    Files.writeString(out.resolve("charts/mine.svg"), "mine");

    Cli.run("report", file(result("a.two", "ns/op", 2)), "--out", out).exitedWith(0);

    assertThat(Reports.files(out.resolve("charts")).values())
        .hasSize(2)
        .contains("mine")
        .anyMatch(svg -> svg.contains(">two<"));
  }

  @Test
  void somebodysOwnFileIsNotOverwritten() throws IOException {
    Path readme = Files.writeString(folder.resolve("README.md"), "Mine");
    Path file = file(result("a.b", "ns/op", 1));

    Cli.run("report", file, "--out", folder).wasRefused("README.md: not from an earlier report");
    Cli.run("report", file, "--out", readme).wasRefused("where the report needs a folder");

    assertThat(readme).hasContent("Mine");
  }

  @Test
  void manyUnrelatedResultsShareCharts() throws IOException {
    ObjectNode[] many =
        IntStream.range(0, 250)
            .mapToObj(i -> result("a.C" + i + ".run", "ns/op", 1 + i))
            .toArray(ObjectNode[]::new);

    Cli.run("report", file(many), "--out", out).exitedWith(0);

    assertThat(Reports.html(out).select("tbody tr")).hasSize(250);
    assertThat(Reports.html(out).select("svg")).hasSize(10);
  }

  private static ObjectNode sized(String impl, int size, double nanos) {
    return with(with(result("a.B.sort", "ns/op", nanos), "impl", impl), "size", "" + size);
  }

  private Path file(ObjectNode... results) throws IOException {
    return JmhJson.write(folder.resolve("in.json"), results);
  }
}
