package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.result.JmhJson;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportHistoryTest {
  private static final String ROW = "shutdown.now-millrace-over-time";

  @TempDir private Path folder;
  private final Random random = new Random(1);
  private final List<Object> runs = new ArrayList<>();

  @Test
  void aStepIsListedWithItsCommitsAndMarkedAndOnlyTheLatestRunIsDetailed() throws IOException {
    twelveRunsThatSlowDownAfterSix(json -> {});

    Document page = report();

    assertThat(Reports.rows(page.selectFirst("#History tbody")))
        .containsExactly(
            "Shutdown at once: Millrace shutdown.now millrace | −50% slower | c000006 → c000007 2030-01-07");
    assertThat(page.getElementById(ROW).select("svg text").eachText()).contains("−50%");
    assertThat(page.getElementById("To-repeat-it").select(".panel").eachText())
        .singleElement()
        .asString()
        .contains("c000012");
    assertThat(page.select("#The-runs a").eachAttr("href"))
        .hasSize(12)
        .allSatisfy(link -> assertThat(folder.resolve("out").resolve(link)).exists());
    assertThat(Reports.markdown(folder.resolve("out")).selectFirst("table").text())
        .contains("−50%");
  }

  @ParameterizedTest
  @CsvSource({
    "/cases/0, revision, 99, 'then revision 99, over JDK pool, linked queue'",
    "/machine, cores, 64, 'Setup 2: Test CPU, 64 cores'",
    "/machine, jvmVersion, '\"25\"', Test VM 25",
    "'', jvmFlags, '[\"-Xint<b>\"]', -Xint<b>"
  })
  void noLineOrStepCrossesAChangeOfWhatIsMeasured(
      String parent, String field, String value, String said) throws IOException {
    var changed = JmhJson.JSON.readTree(value);
    twelveRunsThatSlowDownAfterSix(json -> ((ObjectNode) json.at(parent)).set(field, changed));

    Document page = report();

    assertThat(page.text()).contains("No step was found in 1 row", said);
    // Each unbroken stretch of six points is a move and five lines. A legend's key has one line.
    assertThat(page.getElementById(ROW).select("path[fill=none]").eachAttr("d"))
        .flatMap(path -> List.of(path.strip().split(" (?=M)", -1)))
        .map(stretch -> stretch.chars().filter(letter -> letter == 'L').count())
        .filteredOn(lines -> lines > 1)
        .containsExactly(5L, 5L);
  }

  @Test
  void aFewRunsStaySideBySideAndOneCommitHasNoHistory() throws IOException {
    run(1, 100, json -> {});
    run(2, 100, json -> json.withObjectProperty("build").put("commit", "c000001"));
    assertThat(report().getElementById("History")).isNull();

    run(3, 100, json -> {});
    Document page = report();

    assertThat(page.getElementById("History").text()).contains("3 runs of 2 builds");
    assertThat(page.select("#To-repeat-it .panel")).hasSize(3);
  }

  @Test
  void aDateThatCannotBeOrderedIsRefused() throws IOException {
    run(1, 100, json -> {});
    run(2, 100, json -> json.put("date", "yesterday"));

    command().wasRefused("run-2", "its date is not in ISO 8601");
  }

  private void twelveRunsThatSlowDownAfterSix(Consumer<ObjectNode> later) throws IOException {
    for (int day = 12; day > 0; day--) {
      run(day, day <= 6 ? 100 : 200, day <= 6 ? json -> {} : later);
    }
  }

  private void run(int day, double nanos, Consumer<ObjectNode> edit) throws IOException {
    Selection selection =
        new Selection(
            Preset.QUICK, List.of("shutdown.now"), List.of("millrace", "jdk-linked", "jdk-array"));
    RunFolder run =
        Runs.fill(
            Runs.beginPaired(folder.resolve("run-" + day), selection, 2, null),
            fork -> fork.contender().equals("millrace") ? nanos + random.nextDouble() : 400);
    ObjectNode json = (ObjectNode) JmhJson.JSON.readTree(run.descriptionFile().toFile());
    json.put("date", "2030-01-%02dT00:00:00Z".formatted(day));
    json.withObjectProperty("build").put("commit", "c%06d".formatted(day));
    edit.accept(json);
    JmhJson.JSON.writeValue(run.descriptionFile().toFile(), json);
    runs.add(run.path());
  }

  private Cli command() {
    List<Object> words = new ArrayList<>(List.of("report", "--out", folder.resolve("out")));
    words.addAll(runs);
    return Cli.run(words.toArray());
  }

  private Document report() throws IOException {
    command().exitedWith(0);
    return Reports.html(folder.resolve("out"));
  }
}
