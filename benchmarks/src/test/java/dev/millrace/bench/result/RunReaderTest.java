package dev.millrace.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunReaderTest {
  @TempDir private Path path;

  @Test
  void percentilesComeFromTheMergedHistograms() throws IOException {
    Runs.fill(Runs.begin(path, Preset.QUICK, 3, "paced.1k"), fork -> fork.round() == 3 ? 200 : 10);

    Row row = Results.read(path).row("paced.1k", "millrace").orElseThrow();

    // No mean of the forks' medians is 10, and none of their 99th percentiles is 200.
    assertThat(row.sample(Metric.SCORE).orElseThrow().value()).isEqualTo(10);
    assertThat(row.sample(Metric.SCORE).orElseThrow().forks()).containsExactly(10.0, 10.0, 200.0);
    assertThat(row.percentiles()).containsEntry(99.0, 200.0).containsEntry(99.9, 2_000.0);
  }

  @Test
  void aContenderThatFailedLaterKeepsNoFigures() throws IOException {
    RunFolder folder = Runs.begin(path, Preset.QUICK, 2, "roundTrip.single");
    Runs.fill(folder, fork -> fork.round() == 1 ? 10 : 0);
    Runs.fail(folder, new Failure(2, "roundTrip.single", "millrace", "hung"));

    assertThat(Results.read(path).rows())
        .map(Row::member)
        .contains("jdk-linked")
        .doesNotContain("millrace");
  }

  @Test
  void theBestPeerHasNoMillraceCodeAndIsNoControl() throws IOException {
    Map<String, Integer> nanos =
        Map.of(
            "inline", 1, "millrace", 2, "jdk-millrace-queue", 3, "jdk-linked-again", 4, "jetty", 5);
    Runs.fill(
        Runs.begin(path, Preset.FULL, 1, "roundTrip.single"),
        fork -> nanos.getOrDefault(fork.contender(), 9));

    assertThat(Results.read(path).bestPeer("roundTrip.single")).map(Row::member).contains("jetty");
  }

  @Test
  void aForksScoreIsItsTotalTimeOverItsTotalWork() throws IOException {
    Runs.fill(Runs.begin(path, Preset.QUICK, 1, "roundTrip.single"), fork -> 1);
    // 1,000 operations in one second, and 1,000 in ten. JMH's mean of the rates is 550 a second.
    Files.writeString(
        path.resolve("round-1/roundTrip.single_millrace.json"),
        """
      [{"benchmark": "b", "mode": "thrpt",
        "primaryMetric": {"score": 550, "scoreUnit": "ops/s", "rawData": [[1000, 100]]},
        "secondaryMetrics": {"operations": {"score": 2000, "scoreUnit": "#", "rawData": [[1000, 1000]]}}}]
      """);

    Row row = Results.read(path).row("roundTrip.single", "millrace").orElseThrow();

    assertThat(row.sample(Metric.SCORE).orElseThrow().value()).isEqualTo(11e9 / 2_000);
  }

  @Test
  void onlyForksThatTookTurnsTogetherArePaired() throws IOException {
    Selection selection = new Selection(Preset.QUICK, List.of("roundTrip.single"), List.of());
    ToDoubleFunction<Fork> drifting =
        fork -> fork.round() * (fork.contender().equals("millrace") ? 90 : 100);
    Runs.fill(Runs.beginPaired(path.resolve("turns"), selection, 3, null), drifting);
    Runs.fill(Runs.begin(path.resolve("apart"), Runs.catalogue(17, 2), selection, 3), drifting);

    assertThat(ratio("turns", "turns").verdict()).contains(Verdict.FASTER);
    assertThat(ratio("apart", "apart").verdict()).contains(Verdict.INCONCLUSIVE);
    assertThat(ratio("turns", "apart").verdict()).contains(Verdict.INCONCLUSIVE);
  }

  private Ratio ratio(String millraceFrom, String baselineFrom) throws IOException {
    Row baseline =
        Results.read(path.resolve(baselineFrom))
            .row("roundTrip.single", "jdk-linked")
            .orElseThrow();
    return Results.read(path.resolve(millraceFrom))
        .row("roundTrip.single", "millrace")
        .orElseThrow()
        .over(baseline, Metric.SCORE)
        .orElseThrow();
  }

  @Test
  void aFieldFromALaterReleaseIsIgnored() throws IOException {
    Runs.fill(Runs.begin(path, Preset.QUICK, 1, "idle"), fork -> 1);
    edit("run.json", "\"date\"", "\"weather\": [1], \"date\"");

    assertThat(Results.read(path).rows()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          run.json                       | "formatVersion" : 1 | "formatVersion": 2     | needs a newer benchmarks.jar
          run.json                       | "formatVersion"     | "version"              | 'formatVersion' is missing
          run.json                       | "machine"           | "engine"               | 'machine' is missing
          run.json                       | "rounds" : 1        | "rounds": 2000000000   | rounds must be from 1 to 1000
          run.json                       | "paced.1k"          | "../../secret"         | '../../secret' is no name
          round-1/paced.1k_millrace.json | "ops/s"             | "ops/week"             | 'ops/week' is none of JMH's units
          round-1/paced.1k_millrace.hlog | HIST                | H                      | not a histogram of waits
          """)
  void aDamagedFolderNamesTheFile(String file, String from, String to, String cause)
      throws IOException {
    Runs.fill(Runs.begin(path, Preset.QUICK, 1, "paced.1k"), fork -> 1);
    edit(file, from, to);

    assertThatThrownBy(() -> Results.read(path))
        .isInstanceOf(BadFileException.class)
        .hasMessageStartingWith(path.resolve(file).toString())
        .hasMessageContaining(cause);
  }

  private void edit(String name, String from, String to) throws IOException {
    Path file = path.resolve(name);
    assertThat(file).content().contains(from);
    Files.writeString(file, Files.readString(file).replace(from, to));
  }
}
