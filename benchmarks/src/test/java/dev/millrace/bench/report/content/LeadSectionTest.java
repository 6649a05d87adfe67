package dev.millrace.bench.report.content;

import static dev.millrace.bench.report.content.SmallRuns.findings;
import static dev.millrace.bench.report.content.SmallRuns.inputs;
import static dev.millrace.bench.report.content.SmallRuns.rows;
import static dev.millrace.bench.report.content.SmallRuns.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeadSectionTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      4 1.2 1    | It leads X by 4.00× with empty tasks, and that lead ends between 1 µs and 50 µs.
      4 1 1      | It leads X by 4.00× with empty tasks, and that lead ends between 0 and 1 µs.
      4 ? 1      | It leads X by 4.00× with empty tasks, and that lead ends between 0 and 50 µs.
      4 ? ?      | It leads X by 4.00× with empty tasks, but a lead from 1 µs on is unclear.
      4 2 1.2    | It leads X by 4.00× with empty tasks, and still by 1.20× with 50 µs tasks, the longest measured.
      4 0.5 1    | It leads X by 4.00× with empty tasks, and that lead ends between 0 and 1 µs. It is 2.00× slower than X with 1 µs tasks.
      0.5 0.8 1  | It is 2.00× slower than X with empty tasks.
      1 1 1      | It has no lead over X.
      ? 1 1      | Whether it leads X is unclear.
      """)
  void itSaysOnlyWhatTheIntervalsBearOut(String estimates, String expected) {
    List<Ratio> each = Stream.of(estimates.split(" ", -1)).map(LeadSectionTest::ratio).toList();
    Map<Long, Ratio> ratios = Map.of(0L, each.get(0), 1_000L, each.get(1), 50_000L, each.get(2));

    assertThat(new LeadByTask("X", new TreeMap<>(ratios)).sentences()).isEqualTo(expected);
  }

  @Test
  void theUsualCasesGiveItForThePlainPoolAndThePoolWithOptions() throws IOException {
    List<Input> run =
        inputs(
            SmallRuns.of(
                folder,
                "throughput.empty-1,throughput.1us,throughput.50us,equipped.empty-1,equipped.1us",
                "millrace,jdk-linked,millrace-guide,jdk-by-hand",
                times(
                    Map.of(
                        "throughput.empty-1 millrace",
                        250,
                        "throughput.1us millrace",
                        800,
                        "equipped.empty-1 millrace-guide",
                        500))));

    assertThat(findings(SummarySection.of(run)))
        .satisfiesExactly(
            plain ->
                assertThat(plain)
                    .startsWith("Millrace: It leads the JDK by 4.00×")
                    .contains("between 1 µs and 50 µs"),
            options ->
                assertThat(options)
                    .startsWith("Millrace, guide's options: It leads the JDK by 2.00×")
                    .contains("between 0 and 1 µs"));
    assertThat(rows(LeadSection.of(run))).hasSize(2);
  }

  @Test
  void aSweepMakesItFiner() throws IOException {
    Selection sweep =
        new Selection(
            Preset.QUICK,
            List.of(),
            List.of("millrace", "jdk-linked"),
            List.of("task=0,1us,5us,20us"));
    Results run =
        SmallRuns.of(
            folder,
            sweep,
            fork ->
                (double) fork.plannedCase().variant().shape().taskNanos()
                    + (fork.contender().equals("millrace") ? 100 : 500));

    assertThat(findings(SummarySection.of(inputs(run))).get(0))
        .contains("ends between 5 µs and 20 µs");
  }

  private static Ratio ratio(String estimate) {
    double value = estimate.equals("?") ? 1.1 : Double.parseDouble(estimate);
    double reach = estimate.equals("?") ? 1.3 : 1.01;
    return new Ratio(value, Optional.of(new Interval(value / reach, value * reach)), 0, 0, 3);
  }
}
