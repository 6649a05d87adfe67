package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that {@code report} and {@code compare} read the run folders that a release wrote. */
class ReleasedRunFolderTest {
  private static final Path COMPLETE = Released.file("format-1/complete");
  private static final Path FAILED = Released.file("format-1/failed");

  @TempDir private Path folder;

  @Test
  void reportShowsEveryFigure() throws IOException {
    Document page = report(COMPLETE);

    for (String line : Released.lines("format-1/report.txt")) {
      List<String> fields = List.of(line.split(" \\| "));
      assertThat(Reports.rows(page.getElementById(fields.get(0))))
          .as(line)
          .anySatisfy(
              row ->
                  assertThat(row)
                      .contains(" " + fields.get(1) + " | ")
                      .containsSubsequence(fields.subList(2, fields.size())));
    }
  }

  @Test
  void reportDescribesTheRun() throws IOException {
    assertThat(report(COMPLETE).text())
        .contains("2026-12-29", "Intel(R) Xeon(R) Processor", "17.0.15+6-Debian-1deb12u1")
        .contains("-XX:+AlwaysPreTouch", "jmh 1.37", "round 1, 2")
        .contains("Executors.newFixedThreadPool");
  }

  @Test
  void reportShowsWhatFailedAndWhatCouldNotRun() throws IOException {
    assertThat(report(FAILED).text())
        .contains("3.49 ms", "broken.jar")
        .contains("broken", "threw, or its JVM died")
        .contains("inline", "keeps no fixed set of workers");
  }

  @Test
  void compareShowsEveryFigure() throws IOException {
    List<String> rows = Cli.run("compare", COMPLETE, COMPLETE).exitedWith(0).lines();

    for (String start : Released.lines("format-1/compare.txt")) {
      assertThat(rows).as(start).anyMatch(row -> row.startsWith(start));
    }
  }

  private Document report(Path run) throws IOException {
    Cli.run("report", run, "--out", folder).exitedWith(0);
    return Reports.html(folder);
  }
}
