package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.bench.result.Curve;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Cases;
import dev.millrace.bench.workload.Shape;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
  @Test
  void eachValueIsACaseWithItsOwnShapeAndLine() {
    assertThat(plan(2, "throughput.1us", "Workers = 4, 1,4"))
        .map(each -> each.id() + ": " + each.about() + "; " + each.variant().shape().workers())
        .containsExactly(
            "throughput.1us.workers-1: A 1 us task run to completion, 1 submitter, with 1 worker; 1",
            "throughput.1us.workers-4: A 1 us task run to completion, 1 submitter, with 4 workers; 4");
  }

  @Test
  void twoSweepsGiveEveryCombinationAndACurveAlongEach() {
    RunDescription run = describe(2, selection("", "task=0,50us", "workers=1,2"));

    assertThat(run.cases())
        .hasSize(4)
        .last()
        .extracting(PlannedCase::id, PlannedCase::about)
        .containsExactly(
            "throughput.empty-1.workers-2.task-50us",
            "A 50 us task run to completion, 1 submitter, with 2 workers");
    assertThat(Curve.allOf(run))
        .map(Curve::title)
        .containsExactlyInAnyOrder(
            "throughput.empty-1, task=0, by workers", "throughput.empty-1, task=50us, by workers",
            "throughput.empty-1, workers=1, by task", "throughput.empty-1, workers=2, by task");
  }

  @Test
  void aWorkloadLeavesOutTheCasesWhoseNamesFixTheQuantity() {
    assertThat(plan(2, "throughput", "submitters=2"))
        .map(each -> each.rowOf().orElseThrow())
        .containsExactly(
            "throughput.empty-1",
            "throughput.wide-1",
            "throughput.200ns",
            "throughput.1us",
            "throughput.50us");
  }

  @Test
  void everyMainWorkloadCanBeSweptOverWorkers() {
    List<String> main =
        Cases.all().stream()
            .filter(each -> each.family().isEmpty())
            .map(BenchmarkCase::workload)
            .distinct()
            .toList();
    assertThat(main)
        .hasSizeGreaterThan(10)
        .allSatisfy(
            name ->
                assertThat(plan(2, name, "workers=3"))
                    .as(name)
                    .isNotEmpty()
                    .allSatisfy(each -> assertThat(each.variant().shape().workers()).isEqualTo(3)));
  }

  @ParameterizedTest
  @CsvSource({
    "throughput.empty-1, submitters=4, 8192",
    "throughput.empty-1, submitters=100, 256",
    "throughput.empty-1, task=50us, 256",
    "throughput.empty-1, task=10ms, 8",
    "throughput.50us, workers=1, 4096",
    "submit.execute, submitters=2, 16384",
    "nested.tree, task=50us, 255",
    "nested.chain, task=50us, 128",
    "blocking.burst, workers=3, 12",
    "paced.20k, task=5us, 2500",
    "backlog.60k, workers=1, 60000"
  })
  void burstsFitTheBoundAndATurn(String id, String sweep, int burst) {
    assertThat(plan(2, id, sweep).get(0).variant().shape().burst()).isEqualTo(burst);
  }

  @Test
  void submittersThatCouldNotOverlapAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plan(2, "submit", "submitters=2,3"))
        .withMessageStartingWith(
            "submit.execute.submitters-3 has more submitters than the 2 cores");
  }

  @Test
  void onTwoCoresTheCasesKeepTheirSizes() {
    assertThat(shapes(2))
        .containsEntry("throughput.wide-4", new Shape(64, 4, 0, 8_192))
        .containsEntry("throughput.50us", new Shape(2, 1, 50_000, 8_192))
        .containsEntry("roundTrip.crowded", new Shape(2, 8, 10_000, 1))
        .containsEntry("blocking.burst", new Shape(64, 1, 1_000_000, 256));
  }

  @Test
  void onManyCoresTheyGrow() {
    assertThat(shapes(64))
        .containsEntry("throughput.empty-1", new Shape(64, 1, 0, 8_192))
        .containsEntry("throughput.wide-1", new Shape(512, 1, 0, 8_192))
        .containsEntry("throughput.crowded", new Shape(64, 256, 0, 128))
        .containsEntry("roundTrip.crowded", new Shape(64, 256, 10_000, 1))
        .containsEntry("blocking.burst", new Shape(512, 1, 1_000_000, 2_048));
    assertThat(plan(64, "throughput.wide-1").get(0).revision())
        .isGreaterThan(plan(2, "throughput.wide-1").get(0).revision());
  }

  @ParameterizedTest
  @CsvSource({"2, 1 2 4 8", "6, 1 2 4 6 8 12", "64, 1 2 4 8 16 32 64 128"})
  void scalingTakesItsPointsFromTheCores(int cores, String threads) {
    List<Curve> curves =
        Curve.allOf(describe(cores, new Selection(Preset.SCALING, List.of(), List.of())));

    assertThat(curves)
        .map(Curve::quantity)
        .containsExactlyInAnyOrder("workers", "workers", "submitters", "task", "task");
    assertThat(curves)
        .filteredOn(curve -> !curve.quantity().equals("task"))
        .map(curve -> String.join(" ", curve.values()))
        .containsOnly(threads);
  }

  @Test
  void scalingLeavesOutTheTasksThatWouldOverwhelmAPacedPool() {
    assertThat(describe(2, new Selection(Preset.SCALING, List.of("paced.200k"), List.of())).cases())
        .map(PlannedCase::id)
        .contains("paced.200k.task-5us")
        .doesNotContain("paced.200k.task-100us");
  }

  private static Map<String, Shape> shapes(int cores) {
    return Cases.all(cores).stream()
        .collect(Collectors.toMap(BenchmarkCase::id, each -> each.variant().shape()));
  }

  private static List<PlannedCase> plan(int cores, String workload, String... sweeps) {
    return describe(cores, selection(workload, sweeps)).cases();
  }

  private static Selection selection(String workload, String... sweeps) {
    return new Selection(
        Preset.QUICK,
        workload.isEmpty() ? List.of() : List.of(workload),
        List.of(),
        List.of(sweeps));
  }

  private static RunDescription describe(int cores, Selection selection) {
    return RunDescription.of(Runs.catalogue(17, cores), selection, List.of());
  }
}
