package dev.millrace.bench.report.content;

import static dev.millrace.bench.report.content.SmallRuns.inputs;
import static dev.millrace.bench.report.content.SmallRuns.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Fork;
import dev.millrace.toolkit.page.RowList;
import dev.millrace.toolkit.page.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChosenBaselineTest {
  @TempDir private Path folder;

  @Test
  void aHeadingAndACountCoverOnlyTheRatiosOverThatPool() throws IOException {
    Results run =
        SmallRuns.of(
            folder,
            "throughput.1us,shutdown.now,kinds.single,keys.1",
            "millrace,jdk-linked,fork-join,millrace-single,jdk-single,millrace-keys,guava-sequential",
            times(Map.of("millrace", 250, "fork-join", 125, "millrace-single", 100)));

    Section cases = cases(Optional.of("fork-join"), run);

    assertThat(cases.panels().get(0).points)
        .containsExactly(
            "Against ForkJoinPool, Millrace is better on 0, the same on 0, worse on 1 and inconclusive on 0.",
            "Against the JDK, Millrace is better on 2, the same on 0, worse on 0 and inconclusive on 0.",
            "Against Guava, Millrace is better on 0, the same on 1, worse on 0 and inconclusive on 0.");
    assertThat(ratios(cases))
        .containsExactly(
            "Over ForkJoinPool: ▼ 0.50× / slower",
            "Over the JDK: ▲ 4.00× / faster",
            "Over the JDK: ▲ 10.0× / faster",
            "Over Guava: = 1.00× / same");
  }

  @Test
  void whereTheRunsHaveDifferentBaselinesEachRatioNamesItsOwn() throws IOException {
    ToDoubleFunction<Fork> nanos = times(Map.of("millrace", 250, "fork-join", 500));

    Section cases =
        cases(
            Optional.of("fork-join"),
            SmallRuns.of(folder, "throughput.1us", "millrace,jdk-linked,fork-join", nanos),
            SmallRuns.of(folder, "throughput.1us", "millrace,jdk-linked", nanos));

    assertThat(ratios(cases))
        .containsExactly(
            "Over each run's baseline: ▲ 2.00× / over ForkJoinPool",
            "Over each run's baseline: ▲ 4.00× / over the JDK");
  }

  @Test
  void aPeerThatStandsInForTheBaselineIsNotCalledTheJdk() throws IOException {
    Results run =
        SmallRuns.of(folder, "timers.alone", "millrace-scheduler,netty-wheel", times(Map.of()));

    assertThat(ratios(cases(Optional.empty(), run)))
        .containsExactly("Over Netty timer wheel: = 1.00× / same");
  }

  private Section cases(Optional<String> baseline, Results... runs) throws IOException {
    List<Input> inputs = Input.allOf(List.of(runs), baseline);
    return CaseSection.of(inputs, new RawFiles(inputs, folder));
  }

  /** Returns each ratio over a baseline, after its column's heading. */
  private static List<String> ratios(Section section) {
    List<String> ratios = new ArrayList<>();
    for (RowList list : section.lists()) {
      String heading = list.head().groups().get(0).cells().get(0).text();
      list.rows().stream()
          .flatMap(row -> row.lines().get(0).groups().stream())
          .forEach(run -> ratios.add(heading + ": " + SmallRuns.text(run.cells().get(0))));
    }
    return ratios;
  }
}
