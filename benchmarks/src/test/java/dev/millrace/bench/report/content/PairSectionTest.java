package dev.millrace.bench.report.content;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairSectionTest {
  @TempDir private Path folder;

  @Test
  void casesThatShareANameEachKeepTheirRow() throws IOException {
    Selection scaling =
        new Selection(
            Preset.SCALING, List.of("throughput.empty-1"), List.of("millrace", "jdk-linked"));
    Results run = SmallRuns.of(folder, scaling, fork -> 1_000);

    assertThat(PairSection.of(SmallRuns.inputs(run)).panels().get(0).pickers.get(0).rows())
        .hasSameSizeAs(run.run().orElseThrow().cases());
  }
}
