package dev.millrace.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import java.io.IOException;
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
            Map.of("millrace", 25.0, "jdk-linked", 100.0, "jetty", 200.0, "fork-join", 20.0));

    assertThat(table)
        .contains(
            "millrace 25.0 ns 1.50 us 24.0 B 4.00x 4.00 - 4.00 faster",
            "jdk-linked 100 ns 1.50 us 24.0 B (baseline)",
            "jetty 200 ns 1.50 us 24.0 B 0.50x 0.50 - 0.50 slower",
            "fork-join * 20.0 ns 1.50 us 24.0 B 5.00x 5.00 - 5.00 faster",
            "jdk-millrace-queue - - - not run",
            "virtual * - - - cannot run it: needs Java 21",
            "millrace over the best peer, fork-join: 0.80x (0.80 - 0.80), slower");
    assertThat(table).anyMatch(line -> line.startsWith("Machine: Test CPU, 2 cores"));
  }

  @Test
  void oneForkGivesARatioButNoVerdict() throws IOException {
    assertThat(table("roundTrip", 1, Map.of("millrace", 2e6, "jdk-linked", 6e6)))
        .contains("millrace 2.00 ms 1.50 us 24.0 B 3.00x - no verdict (one fork)");
  }

  @Test
  void noBaselineGivesNoRatio() throws IOException {
    assertThat(table("roundTrip", 2, Map.of("millrace", 5.0)))
        .contains("millrace 5.00 ns 1.50 us 24.0 B (no baseline)");
  }

  @Test
  void aPacedCaseShowsItsPercentiles() throws IOException {
    assertThat(table("paced.1k", 2, Map.of("jdk-linked", 150.0)))
        .contains(
            "jdk-linked 150 ns 1.50 us 24.0 B (baseline); time is p50, p99 1.50 us, p99.9 1.50 us (mostly the kernel)");
  }

  @Test
  void anUntimedCaseShowsOnlyItsCosts() throws IOException {
    assertThat(table("idle", 2, Map.of("millrace", 1e9, "jdk-linked", 1e9)))
        .contains("millrace - 1.50 us 24.0 B");
  }

  private List<String> table(String workload, int rounds, Map<String, Double> nanos)
      throws IOException {
    Runs.fill(
        Runs.begin(path, Preset.FULL, rounds, workload),
        fork -> nanos.getOrDefault(fork.contender(), 0.0));
    return RatioTable.lines(Results.read(path)).stream()
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }
}
