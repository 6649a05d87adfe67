package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run of today's cases beside one from before some of them changed. */
class ChangedCasesTest {
  @TempDir private Path folder;
  private Path old;
  private Path now;

  @BeforeEach
  void saveBothRuns() throws IOException {
    Selection selection =
        new Selection(
            Preset.FULL, List.of("kinds.priority", "kinds.fixed", "timers.memory"), List.of());
    old =
        Runs.fill(
                Runs.begin(folder.resolve("old"), Runs.catalogue(17, 2), selection, 2), fork -> 100)
            .path();
    now =
        Runs.fill(Runs.beginPaired(folder.resolve("new"), selection, 2, null), fork -> 100).path();
    Path description = old.resolve("run.json");
    Files.writeString(
        description, Files.readString(description).replaceAll("\"revision\" : \\d+,", ""));
  }

  @Test
  void compareJudgesOnlyTheCasesThatAreTheSame() {
    Cli cli = Cli.run("compare", old, now).exitedWith(3);

    assertThat(cli.out())
        .containsPattern("kinds.fixed millrace-fixed .* same")
        .contains(
            "Not judged: kinds.priority millrace-priority: the case's revision changed from 0 to 1")
        .doesNotContainPattern("kinds.priority .*1\\.00x");
    assertThat(cli.err()).contains("Only one run's forks took turns");
  }

  @Test
  void aReportSaysWhichRatiosDoNotCompare() throws IOException {
    Cli.run("report", old, now, "--out", folder.resolve("report")).exitedWith(0);

    assertThat(Reports.html(folder.resolve("report")).text())
        .contains("do not compare: kinds.priority.");
  }

  @Test
  void aReportSumsUpTheMemoryOfTimersInBytes() throws IOException {
    Cli.run("report", old, "--out", folder.resolve("report")).exitedWith(0);

    assertThat(Reports.rows(Reports.html(folder.resolve("report"))))
        .filteredOn(row -> row.startsWith("Heap of a pending timer timers.memory:"))
        .isNotEmpty()
        .allMatch(row -> row.contains("24.0 B") && !row.contains("1.50"));
  }
}
