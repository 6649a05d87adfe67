package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.millrace.bench.contender.Design;
import dev.millrace.bench.workload.BenchmarkCase;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  private final Catalogue catalogue = Runs.catalogue(17, 2);

  @Test
  void quickHasEachDesignAndSpinningBothWaysAndThePoolsWithOptions() {
    List<PlannedCase> quick = planCases(Preset.QUICK);

    assertThat(quick)
        .extracting(PlannedCase::id)
        .containsExactly(
            "submit.execute",
            "roundTrip.single",
            "throughput.empty-1",
            "throughput.empty-4",
            "shutdown.idle",
            "equipped.empty-4");
    assertThat(named(quick, "roundTrip.single").contenders())
        .containsExactly(
            "millrace",
            "jdk-linked",
            "fork-join",
            "lock-condition",
            "jctools-spinning",
            "millrace-no-spin");
    assertThat(named(quick, "throughput.empty-4").contenders()).contains("millrace-no-spin");
    assertThat(quick).flatMap(PlannedCase::contenders).containsOnlyOnce("jdk-linked-again");
  }

  @ParameterizedTest
  @CsvSource({
    "QUICK, submit.execute, jctools",
    "QUICK, throughput.empty-1, jctools",
    "SCALING, throughput.empty-1.task-0, jctools",
    "SCALING, throughput.crowded.workers-1, jctools-spinning"
  })
  void theShorterPresetsEnterThePeerThatIsHardestToBeat(Preset preset, String id, String peer) {
    assertThat(named(planCases(preset), id).contenders()).contains(peer);
  }

  @Test
  void fullEntersTheClosestPeersEverywhereAndEveryoneOnTheMainCases() {
    List<PlannedCase> full = planCases(Preset.FULL);

    assertThat(full)
        .hasSameSizeAs(catalogue.cases().stream().filter(each -> !each.onlyIfNamed()).toList());
    assertThat(chosen(named(full, "growing.burst")))
        .containsExactly(
            "millrace-threads-first",
            "jdk-core-timeout",
            "jdk-growing",
            "tomcat-growing",
            "jboss-growing");
    assertThat(full)
        .filteredOn(PlannedCase::general)
        .allSatisfy(
            plannedCase ->
                assertThat(chosen(plannedCase))
                    .contains(
                        "millrace",
                        "jdk-linked",
                        "jdk-array",
                        "fork-join",
                        "jboss",
                        "jdk-conversant",
                        "lock-condition",
                        "threadly",
                        "jdk-linked-again"));
    assertThat(chosen(named(full, "roundTrip.single"))).hasSize(26).contains("millrace-no-spin");
    assertThat(chosen(named(full, "nested.chain"))).hasSize(12).contains("jetty");
    assertThat(chosen(named(full, "blocking.burst"))).hasSize(12).contains("virtual");
    assertThat(full)
        .filteredOn(plannedCase -> chosen(plannedCase).contains("bare-threads"))
        .extracting(PlannedCase::id)
        .containsExactly("shutdown.idle");
  }

  @Test
  void thePoolsWithSlackAreGuestsWhereWaitsAreScoredAndAreNeverRanked() {
    List<PlannedCase> full = planCases(Preset.FULL);

    assertThat(full)
        .filteredOn(each -> each.id().startsWith("paced."))
        .allSatisfy(each -> assertThat(each.contenders()).contains("millrace-slack"))
        .map(PlannedCase::id)
        .containsExactly("paced.1k", "paced.5k", "paced.20k", "paced.200k", "paced.shared");
    assertThat(full)
        .filteredOn(each -> chosen(each).contains("millrace-scheduler-slack"))
        .map(PlannedCase::id)
        .containsExactly("timers.lateness");
    assertThat(catalogue.contenders())
        .filteredOn(each -> each.id().endsWith("-slack"))
        .hasSize(2)
        .noneMatch(ContenderInfo::candidate);
  }

  @ParameterizedTest
  @CsvSource({
    "QUICK, submit.execute",
    "QUICK, throughput.empty-4",
    "QUICK, shutdown.idle",
    "FULL, submit.future",
    "FULL, throughput.wide-4",
    "FULL, shutdown.drain"
  })
  void everyDesignRunsSubmitThroughputAndShutdown(Preset preset, String id) {
    assertThat(named(planCases(preset), id).contenders())
        .map(each -> Design.of(each).orElseThrow())
        .contains(Design.ONE_LOCK, Design.TWO_LOCKS, Design.LOCK_FREE, Design.MANY_QUEUES);
  }

  /** Two rounds always run, so they must fit the budget by themselves. */
  @ParameterizedTest
  @CsvSource({"QUICK, 5", "FULL, 90", "SCALING, 30"})
  void twoRoundsOfAPresetFitItsTime(Preset preset, int minutes) {
    long round =
        planCases(preset).stream()
            .mapToLong(each -> (long) each.millis() * each.contenders().size())
            .sum();
    assertThat(Duration.ofMillis(2 * round)).isLessThan(preset.budget());
    assertThat(preset.budget()).isLessThan(Duration.ofMinutes(minutes));
  }

  @Test
  void oneThatCannotDoACaseIsListedWithTheReason() {
    List<PlannedCase> smoke = planCases(Preset.SMOKE);

    assertThat(named(smoke, "overload.full").unable())
        .contains(entry("fork-join", "does not take the bound"), entry("virtual", "needs Java 21"));
    assertThat(named(smoke, "overload.full").contenders()).doesNotContain("fork-join", "virtual");
    assertThat(
            new Selection(Preset.FULL, List.of("roundTrip.single"), List.of("virtual"))
                .planCases(Runs.catalogue(21, 2)))
        .flatMap(PlannedCase::contenders)
        .containsExactly("virtual");
  }

  @Test
  void namesReplaceThePresetsChoice() {
    Selection selection =
        new Selection(Preset.QUICK, List.of("submit", "idle.after-burst"), List.of("tomcat"));

    assertThat(selection.planCases(catalogue))
        .map(plannedCase -> plannedCase.id() + plannedCase.contenders())
        .containsExactly(
            "submit.execute[tomcat]", "submit.future[tomcat]", "idle.after-burst[tomcat]");
  }

  @Test
  void aServiceVariantRunsOnlyIfItIsNamed() {
    assertThat(planCases(Preset.FULL))
        .filteredOn(PlannedCase::service)
        .map(PlannedCase::id)
        .containsExactly("service.overload", "service.sizing");
    assertThat(
            new Selection(Preset.QUICK, List.of("sizingVariant"), List.of()).planCases(catalogue))
        .hasSize(4);
  }

  @Test
  void casesNameOnlyContendersThatExist() {
    assertThat(catalogue.cases()).map(BenchmarkCase::id).doesNotHaveDuplicates();
    assertThat(catalogue.contenders())
        .map(ContenderInfo::id)
        .containsAll(
            catalogue.cases().stream()
                .flatMap(each -> Stream.concat(each.guests().stream(), each.tooSlow().stream()))
                .toList());
  }

  private List<PlannedCase> planCases(Preset preset) {
    return new Selection(preset, List.of(), List.of()).planCases(catalogue);
  }

  private static PlannedCase named(List<PlannedCase> lineups, String id) {
    return lineups.stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow();
  }

  private static List<String> chosen(PlannedCase plannedCase) {
    return Stream.concat(plannedCase.contenders().stream(), plannedCase.unable().keySet().stream())
        .toList();
  }
}
