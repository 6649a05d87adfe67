package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.report.RatioTable;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RivalsTest {
  private static final Map<String, Double> NANOS =
      Map.of(
          "millrace",
          100.0,
          "millrace-guide",
          2_000.0,
          "millrace-starter",
          500.0,
          "lock-condition",
          400.0,
          "jdk-array",
          800.0,
          "fork-join",
          250.0);

  @TempDir private Path folder;

  @Test
  void eachOfMillracesPoolsHasALineOfItsOwn() throws IOException {
    Document page = report("equipped.empty-4");

    assertThat(page.select("summary .line"))
        .map(Element::text)
        .satisfiesExactly(
            guide -> assertThat(guide).contains("guide's options", "▼ 0.50×"),
            starter -> assertThat(starter).contains("starter's options", "▲ 2.00×"));
    assertThat(page.text())
        .contains("ahead on 1 of 2 rows, level on 0, unclear on 0 and behind on 1");
  }

  @Test
  void aRowWithTheBaselineAloneCountsOnlyAgainstTheJdk() throws IOException {
    assertThat(report("kinds.single,throughput.1us").text())
        .contains(
            "Against the JDK, Millrace is better on 1, the same on 1,", "ahead on 1 of 1 row,");
    assertThat(RatioTable.lines(Results.read(folder.resolve("run"))))
        .filteredOn(line -> line.contains("best peer"))
        .hasSize(1);
  }

  @Test
  void eachDesignHasItsBestPoolAndItsRange() throws IOException {
    Document page = report("throughput.empty-4");

    assertThat(Reports.rows(page.getElementById("Locks-or-queues")))
        .contains(
            "One lock lock-based | ▲ 2.50× Textbook pool, lock All 3: 1.00–2.50×",
            "A queue for each thread queue-based | ▲ 4.00× ForkJoinPool All 2: 1.00–4.00×",
            "Millrace a lock-free queue | ▲ 10.0× Millrace");
    assertThat(page.getElementById("Millrace-at-a-glance").text())
        .contains("The same, no spinning");
  }

  private Document report(String workloads) throws IOException {
    Runs.fill(
        Runs.begin(folder.resolve("run"), Preset.FULL, 4, workloads),
        fork -> NANOS.getOrDefault(fork.contender(), 1_000.0) * Math.pow(1.01, fork.round()));
    Cli.run("report", folder.resolve("run"), "--out", folder.resolve("report")).exitedWith(0);
    return Reports.html(folder.resolve("report"));
  }
}
