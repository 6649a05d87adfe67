package dev.millrace.bench.report.content;

import static dev.millrace.bench.report.content.SmallRuns.inputs;
import static dev.millrace.bench.report.content.SmallRuns.rows;
import static dev.millrace.bench.report.content.SmallRuns.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.toolkit.page.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScorecardTest {
  @TempDir private Path folder;

  @Test
  void rowsOfEveryFamilyAreCountedAndEachLossIsNamed() throws IOException {
    Map<String, Integer> nanos =
        Map.of(
            "millrace",
            500,
            "millrace-keys",
            4_000,
            "millrace-shed",
            2_000_000,
            "jdk-tuned",
            2_000_000,
            "jdk-short",
            1_000_000);
    List<Input> run =
        inputs(
            SmallRuns.of(
                folder,
                "throughput.1us,shutdown.idle,idle,keys.1,kinds.single,service.overload",
                "millrace,jdk-linked,jdk-array,millrace-keys,guava-sequential,jdk-hashed,millrace-single,jdk-single,millrace-shed,jdk-tuned,jdk-short",
                fork ->
                    fork.plannedCase().id().equals("shutdown.idle")
                            && fork.contender().equals("millrace")
                        ? 500 * fork.round()
                        : times(nanos).applyAsDouble(fork)));
    Section losses = Scorecard.sections(run).get(0);

    assertThat(losses.panels().get(0).lead)
        .containsExactly(
            "Millrace is ahead on 1 of 5 rows, level on 1, unclear on 1 and behind on 2.");
    assertThat(rows(losses))
        .satisfiesExactly(
            keys -> assertThat(keys).startsWith("[Tasks on 1 key](keys.1)").contains("▼ 0.25×"),
            service ->
                assertThat(service)
                    .contains("(service.overload)")
                    .endsWith("▼ 0.25 / against 0.50 | JDK pool, short queue"));
  }
}
