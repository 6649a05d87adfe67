package dev.millrace.bench.report.content;

import static dev.millrace.bench.report.content.SmallRuns.findings;
import static dev.millrace.bench.report.content.SmallRuns.inputs;
import static dev.millrace.bench.report.content.SmallRuns.rows;
import static dev.millrace.bench.report.content.SmallRuns.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesignSectionTest {
  @TempDir private Path folder;

  @Test
  void theSentenceComparesTheBestOfEachSortAndLeavesMillraceOut() throws IOException {
    List<Input> run =
        inputs(
            SmallRuns.of(
                folder,
                "submit.execute,throughput.empty-4,shutdown.drain",
                "millrace,jdk-linked,jdk-array,lock-condition,fork-join",
                times(
                    Map.of(
                        "millrace",
                        100,
                        "throughput.empty-4 lock-condition",
                        500,
                        "throughput.empty-4 jdk-array",
                        2_000,
                        "throughput.empty-4 fork-join",
                        125,
                        "shutdown.drain fork-join",
                        2_000))));

    assertThat(findings(SummarySection.of(run)).get(0))
        .startsWith(
            "Locks or queues: Queue-based pools are faster at throughput (4.00×). Lock-based pools are faster at shutdown with a backlog (2.00×). The two sorts are level at submit.");
    assertThat(rows(DesignSection.of(run)).get(0))
        .startsWith("One lock / lock-based |")
        .contains("| ▲ 2.00× / Textbook pool, lock / All 2: 0.50–2.00× |");
  }

  @Test
  void noiseNamesNoWinner() throws IOException {
    Results run =
        SmallRuns.of(
            folder,
            "shutdown.idle",
            "jdk-linked,fork-join",
            fork -> fork.contender().equals("fork-join") ? 400 * fork.round() : 1_000);

    assertThat(findings(SummarySection.of(inputs(run))).get(0))
        .contains("Neither sort is clearly faster at idle shutdown.");
  }

  @Test
  void aQuickRunHasEveryPathAndThePoolsWithOptions() throws IOException {
    Selection quick = new Selection(Preset.QUICK, List.of(), List.of());
    List<Input> run =
        inputs(SmallRuns.of(folder, quick, times(Map.of("fork-join", 500, "millrace-guide", 250))));

    assertThat(findings(SummarySection.of(run)))
        .anyMatch(
            text ->
                text.contains("at submit (2.00×), throughput (2.00×) and idle shutdown (2.00×)"))
        .anyMatch(text -> text.matches("Millrace, guide's options.*: It leads the JDK by 4.00×.*"));
  }
}
