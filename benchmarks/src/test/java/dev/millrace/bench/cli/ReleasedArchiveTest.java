package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.workload.service.Timeline;
import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks that an archive which a release packed opens whole, with its timelines. The figures are
 * those that the release showed.
 */
class ReleasedArchiveTest {
  private static final Path ARCHIVE = Released.file("format-1/archive.zip");

  @Test
  void reportShowsEveryPhaseAndItsCharts(@TempDir Path folder) throws IOException {
    Cli.run("report", ARCHIVE, "--out", folder).exitedWith(0);

    Document page = Reports.html(folder);
    assertThat(Reports.rows(page))
        .map(row -> row.replaceAll(" [\\d.]+–[\\d.]+", ""))
        .anyMatch(row -> row.endsWith("millrace-deadline | 1.00 | 0.99 | 0.96 | 1.00 | 59.3 µs"))
        .anyMatch(row -> row.endsWith("jdk-tuned | 1.00 | 0.99 | 0.02 | 0.99 | 52.3 µs"))
        .anyMatch(row -> row.contains("millrace-auto | 0.99, 252.4 threads | 0.94, 24.3 threads"))
        .anyMatch(row -> row.contains("best-fixed | 1.00, 256 threads | 1.00, 24 threads"));
    assertThat(page.getElementById("service.overload").select("svg")).hasSize(1);
    assertThat(page.getElementById("service.sizing").select("svg")).hasSize(2);
  }

  @Test
  void everyForkIsReadWithItsPointsAndTrials() throws IOException {
    Results results = Results.read(ARCHIVE);

    assertThat(results.finished()).hasSize(12);
    var sizing = results.services().get(1).timelines();
    assertThat(sizing.get("millrace-auto").get(0).points()).hasSize(128);
    assertThat(sizing.get("best-fixed").get(0).phases())
        .map(Timeline.Phase::trials)
        .map(trials -> trials.size())
        .containsExactly(12, 14, 7, 13);
  }

  @Test
  void compareJudgesItsWaitsAndPhases() {
    assertThat(Cli.run("compare", ARCHIVE, ARCHIVE).exitedWith(0).lines())
        .anyMatch(row -> row.startsWith("paced.1k millrace p50 43.8 us"))
        .anyMatch(row -> row.startsWith("paced.1k jdk-linked p99 1.15 ms"))
        .anyMatch(row -> row.startsWith("service.overload millrace-deadline calm 967 ops/s"));
  }
}
