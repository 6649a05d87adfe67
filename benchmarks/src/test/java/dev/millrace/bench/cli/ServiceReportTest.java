package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.RatioTable;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Catalogue;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceReportTest {
  @TempDir private Path path;

  @Test
  void theTerminalShowsEachPhaseApartAndNoRatios() throws IOException {
    List<String> lines = RatioTable.lines(Results.read(run().path()));

    assertThat(lines)
        .map(line -> line.strip().replaceAll(" +", " "))
        .contains(
            "millrace-shed 0.80 0.40", "jdk-tuned 0.50 0.25", "millrace-auto 1.60 (4) 1.60 (2.5)")
        .anyMatch(line -> line.matches("virtual-timed .* cannot run it: needs Java 21"))
        .noneMatch(line -> line.contains("time/op"));
  }

  @Test
  void withoutTheBestFixedSizeTheRatesAreShown() throws IOException {
    Selection alone = new Selection(Preset.FULL, List.of("service"), List.of("millrace-auto"));
    RunFolder folder = Runs.fill(Runs.begin(path, Runs.catalogue(17, 2), alone, 1), fork -> 1e6);

    assertThat(String.join("\n", RatioTable.lines(Results.read(folder.path()))))
        .contains("1,000/s (4)", "A score needs best-fixed");
  }

  @Test
  void bothFormsOfTheReportHaveTheTablesAndCharts() throws IOException {
    Path out = path.resolve("report");
    Cli.run("report", run().path(), "--out", out).exitedWith(0);

    for (Document page : List.of(Reports.html(out), Reports.markdown(out))) {
      assertThat(Reports.rows(page))
          .anyMatch(row -> row.matches("Millrace, shedding load millrace-shed . 0.80 .*0.40 .*"))
          .anyMatch(
              row ->
                  row.matches(
                      "Millrace, sizing itself millrace-auto . 1.60 .*4 threads.*2.5 threads.*"));
      assertThat(Reports.rows(page))
          .anyMatch(
              row ->
                  row.matches(
                      "An overloaded service .* 0.40 Millrace, shedding load . 0.25 JDK .*"));
      // The overload case has too many lines for one chart.
      assertThat(page.select("svg, img")).hasSize(5);
      assertThat(page.text()).contains("The median wait of the tasks that started");
      assertThat(page.text()).doesNotContain("too few pools", "unfinished");
    }
    assertThat(Reports.files(out).keySet()).anyMatch(name -> name.endsWith(".timeline.json"));
  }

  @Test
  void theWaitsAreThoseOfAllRoundsCallersTogether() throws IOException {
    Path run = run().path();
    // The mean of the two rounds' medians would be 50.5 ms.
    addOutcomes(
        run, 1, "{'answered': {'1000': 90}, 'refused': {'60': 50}, 'late': 0, 'untold': 0}");
    addOutcomes(run, 2, "{'answered': {'100000': 10}, 'refused': {}, 'late': 10, 'untold': 40}");
    Path out = path.resolve("report");
    Cli.run("report", run, "--out", out).exitedWith(0);

    assertThat(RatioTable.lines(Results.read(run)))
        .map(line -> line.strip().replaceAll(" +", " "))
        .containsSequence(
            "millrace-shed 0.80 0.40",
            "answers waited 1.0 / 100 -",
            "refusals waited 0.06 / 0.06 -",
            "late 5% -",
            "never told 20% -");
    for (Document page : List.of(Reports.html(out), Reports.markdown(out))) {
      assertThat(Reports.rows(page))
          .anyMatch(row -> row.startsWith("Millrace, shedding load | 1.0 / 100 5% late"))
          .anyMatch(row -> row.startsWith("Millrace, shedding load | 0.06 / 0.06 20% never told"));
      assertThat(page.text()).contains("The caller of a skipped task is never told.");
    }
  }

  @Test
  void aPluginIsRankedAndOnlyARunWithNoShortQueueHasThatCaveat() throws IOException {
    Catalogue suite = Runs.catalogue(17, 2);
    List<ContenderInfo> contenders = new ArrayList<>(suite.contenders());
    contenders.add(new ContenderInfo("mine", Family.GENERAL, Role.PLUGIN, "Mine", List.of(), 17));
    Catalogue catalogue =
        new Catalogue(
            suite.machine(),
            suite.java(),
            suite.heapBytes(),
            suite.build(),
            suite.cases(),
            contenders);
    Selection selection =
        new Selection(Preset.FULL, List.of("service.overload"), List.of("mine", "jdk-tuned"));
    Path run = path.resolve("run");
    Runs.fill(
        Runs.begin(run, catalogue, selection, 1),
        fork -> fork.contender().equals("mine") ? 1e6 : 2e6);

    Cli.run("report", run, "--out", path.resolve("report")).exitedWith(0);

    assertThat(Reports.html(path.resolve("report")).text())
        .contains("mine: overload (no JDK pool with a short queue was measured)");
  }

  @Test
  void amongPoolsThatScoreAlikeTheShorterWaitIsChosen() throws IOException {
    Path run =
        Runs.fill(
                Runs.begin(path.resolve("run"), Preset.FULL, 1, "service.overload"),
                fork ->
                    fork.contender().equals("millrace-shed")
                        ? 1.25e6
                        : fork.contender().equals("jdk-codel") ? 1.3e6 : 2e6)
            .path();
    String waiting = "{'answered': {'%d': 10}, 'refused': {}, 'late': 0, 'untold': 0}";
    addOutcomes(run, "millrace-shed", 1, waiting.formatted(20_000));
    addOutcomes(run, "jdk-codel", 1, waiting.formatted(5_000));

    Cli.run("report", run, "--out", path.resolve("report")).exitedWith(0);

    assertThat(Reports.html(path.resolve("report")).text())
        .contains(
            "JDK pool, CoDel by hand or Millrace, shedding load",
            "38% of capacity in its worst phase, with a typical wait of 5.0 ms",
            "40% and 20 ms for Millrace, shedding load");
  }

  @Test
  void damagedWaitsAreBadInput() throws IOException {
    Path run = run().path();
    addOutcomes(run, 1, "{'answered': {'1000': -1}, 'refused': {}, 'late': 0, 'untold': 0}");

    Cli.run("report", run, "--out", path.resolve("report")).wasRefused("not a timeline");
  }

  @Test
  void aDamagedTimelineIsBadInput() throws IOException {
    Path run = run().path();
    Path file = run.resolve("round-2/service.sizing_jdk-200.timeline.json");
    String whole = Files.readString(file);

    Files.writeString(file, whole.replace("first", "other"));
    Cli.run("report", run, "--out", path.resolve("report")).wasRefused("its phases differ");
    Files.writeString(file, whole.replace("2.5", "-1"));
    Cli.run("report", run, "--out", path.resolve("report")).wasRefused("not a timeline");
  }

  private static void addOutcomes(Path run, int round, String json) throws IOException {
    addOutcomes(run, "millrace-shed", round, json);
  }

  private static void addOutcomes(Path run, String pool, int round, String json)
      throws IOException {
    Path file = run.resolve("round-" + round + "/service.overload_" + pool + ".timeline.json");
    String first = "'first', 'outcomes': " + json;
    Files.writeString(file, Files.readString(file).replace("\"first\"", first.replace('\'', '"')));
  }

  /** Millrace ends 800 tasks a second in the first phase, and the others 500. */
  private RunFolder run() throws IOException {
    return Runs.fill(
        Runs.begin(path.resolve("run"), Preset.FULL, 2, "service"),
        fork -> fork.contender().startsWith("millrace") ? 1.25e6 : 2e6);
  }
}
