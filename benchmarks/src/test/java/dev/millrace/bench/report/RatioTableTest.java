package dev.millrace.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.RunResults;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Plan;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RatioTableTest {
  @TempDir private Path path;

  @Test
  void throughputIsShownAsTimeWithItsCostsAndVerdict() throws IOException {
    List<String> table =
        table(
            "throughput.empty-1",
            2,
            "ops/s",
            Map.of("millrace", 4e7, "jdk-linked", 1e7, "lock-condition", 5e6));

    assertThat(table)
        .contains(
            "millrace 25.0 ns 1.50 us 24.0 4.00x 4.00 - 4.00 faster",
            "jdk-linked 100 ns 1.50 us 24.0 (baseline)",
            "lock-condition 200 ns 1.50 us 24.0 0.50x 0.50 - 0.50 slower",
            "jdk-millrace-queue - - - not run");
    assertThat(table).anyMatch(line -> line.startsWith("Machine: "));
  }

  @Test
  void oneForkGivesARatioButNoVerdict() throws IOException {
    assertThat(table("roundTrip", 1, "ns/op", Map.of("millrace", 2e6, "jdk-linked", 6e6)))
        .contains("millrace 2.00 ms 1.50 us 24.0 3.00x - (one fork)");
  }

  @Test
  void noBaselineGivesNoRatio() throws IOException {
    assertThat(table("roundTrip", 2, "ns/op", Map.of("millrace", 5.0)))
        .contains("millrace 5.00 ns 1.50 us 24.0 (no baseline)");
  }

  @Test
  void anUntimedCaseShowsOnlyItsCosts() throws IOException {
    assertThat(table("idle", 2, "ns/op", Map.of("millrace", 1e9, "jdk-linked", 1e9)))
        .contains("millrace - 1.50 us 24.0");
  }

  private List<String> table(String workload, int rounds, String unit, Map<String, Double> scores)
      throws IOException {
    Plan plan = Plan.of(Preset.QUICK, rounds, List.of(workload), List.of());
    RunFolder folder = RunFolder.createAt(path);
    folder.begin(plan);
    for (Fork fork : plan.forks()) {
      if (scores.containsKey(fork.contender())) {
        Files.createDirectories(folder.resultFile(fork).getParent());
        Files.writeString(
            folder.resultFile(fork),
            """
            [{"primaryMetric": {"score": %s, "scoreUnit": "%s"},
              "secondaryMetrics": {"operations": {"score": 10},
                "cpuNanos": {"score": 15000}, "allocatedBytes": {"score": 240}}}]
            """
                .formatted(scores.get(fork.contender()), unit));
      }
    }
    return RatioTable.lines(RunResults.read(folder)).stream()
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }
}
