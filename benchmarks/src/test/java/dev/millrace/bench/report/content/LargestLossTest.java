package dev.millrace.bench.report.content;

import static dev.millrace.bench.report.content.SmallRuns.findings;
import static dev.millrace.bench.report.content.SmallRuns.inputs;
import static dev.millrace.bench.report.content.SmallRuns.rows;
import static dev.millrace.bench.report.content.SmallRuns.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.page.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargestLossTest {
  @TempDir private Path folder;

  @Test
  void aRecommendedPoolsLargestLossIsNamedAndLinked() throws IOException {
    Section answers =
        answers(
            "shutdown",
            "millrace,jdk-linked,fork-join",
            Map.of(
                "shutdown.idle fork-join",
                500,
                "shutdown.drain fork-join",
                2_000,
                "shutdown.drain millrace",
                250));

    assertThat(findings(answers))
        .containsExactly(
            "ForkJoinPool: shutdown (“Shutdown at once” rules out ForkJoinPool, which does not hand its backlog back). But [ForkJoinPool is 8.00× slower than Millrace (Shutdown with a backlog).](shutdown.drain)");
    assertThat(rows(answers).get(0))
        .contains(
            "| [ForkJoinPool is 8.00× slower than Millrace](shutdown.drain) / Shutdown with a backlog |");
  }

  @Test
  void eachOfTwoNamedPoolsHasItsOwnLoss() throws IOException {
    Section answers =
        answers(
            "timers.oldest-1k,timers.alone,timers.lateness",
            "millrace-scheduler,jdk-scheduler,netty-wheel",
            Map.of(
                "timers.oldest-1k jdk-scheduler",
                2_000,
                "timers.alone millrace-scheduler",
                1_500,
                "timers.lateness netty-wheel",
                1_400,
                "timers.lateness jdk-scheduler",
                100,
                "timers.lateness millrace-scheduler",
                100));

    assertThat(rows(answers).get(0))
        .contains(
            "[Netty timer wheel is 14.0× later than ", "[Millrace scheduler is 1.50× slower than ");
  }

  @Test
  void theKernelsNoiseComesAfterAnyLossOfThePoolsOwn() throws IOException {
    Input run =
        inputs(
                SmallRuns.of(
                    folder,
                    "paced.1k,roundTrip.crowded",
                    "millrace,jdk-linked",
                    times(Map.of("paced.1k millrace", 9_000, "roundTrip.crowded millrace", 1_200))))
            .get(0);
    List<CaseResults> all = CaseResults.allOf(run);
    List<CaseResults> tail = all.stream().filter(CaseResults::measuresTheKernel).toList();
    List<CaseResults> tailAndOwn =
        all.stream()
            .filter(each -> each.measuresTheKernel() || each.plannedCase().score() == Score.TIME)
            .toList();

    assertThat(Loss.largestOf("millrace", tailAndOwn))
        .map(Loss::statement)
        .hasValue("Millrace is 1.20× slower than JDK pool, linked queue");
    assertThat(Loss.largestOf("millrace", tail).orElseThrow().cell().note())
        .endsWith("mostly the kernel's");
  }

  private Section answers(String cases, String pools, Map<String, Integer> nanos)
      throws IOException {
    return AnswerSection.of(inputs(SmallRuns.of(folder, cases, pools, times(nanos))));
  }
}
