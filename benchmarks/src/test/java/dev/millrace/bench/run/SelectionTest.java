package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.millrace.bench.workload.BenchmarkCase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SelectionTest {
  private final Catalogue catalogue = Runs.catalogue(17, 2);

  @Test
  void quickEntersFourContendersInFiveCasesAndTheNoiseControlInOne() {
    List<Lineup> quick = lineUp(Preset.QUICK);

    assertThat(quick)
        .extracting(Lineup::id)
        .containsExactly(
            "submit.execute",
            "roundTrip.single",
            "throughput.empty-1",
            "throughput.empty-4",
            "shutdown.idle");
    assertThat(quick)
        .flatMap(Lineup::contenders)
        .hasSize(5 * 4 + 1)
        .containsOnlyOnce("jdk-linked-again");
  }

  @Test
  void fullEntersTheClosestPeersEverywhereAndEveryoneOnTheMainCases() {
    List<Lineup> full = lineUp(Preset.FULL);

    assertThat(full).hasSameSizeAs(catalogue.cases());
    assertThat(chosen(named(full, "growing.burst")))
        .containsExactly(
            "millrace-threads-first",
            "jdk-core-timeout",
            "jdk-growing",
            "tomcat-growing",
            "jboss-growing");
    assertThat(full)
        .filteredOn(Lineup::general)
        .allSatisfy(
            lineup ->
                assertThat(chosen(lineup))
                    .contains(
                        "millrace",
                        "jdk-linked",
                        "jdk-array",
                        "fork-join",
                        "jboss",
                        "jdk-conversant",
                        "jdk-linked-again"));
    assertThat(chosen(named(full, "roundTrip.single"))).hasSize(20);
    assertThat(chosen(named(full, "nested.chain"))).hasSize(8).contains("jetty");
    assertThat(chosen(named(full, "blocking.burst"))).hasSize(8).contains("virtual");
    assertThat(full)
        .filteredOn(lineup -> chosen(lineup).contains("bare-threads"))
        .extracting(Lineup::id)
        .containsExactly("shutdown.idle");
  }

  @Test
  void oneThatCannotDoACaseIsListedWithTheReason() {
    List<Lineup> smoke = lineUp(Preset.SMOKE);

    assertThat(named(smoke, "overload.full").unable())
        .contains(entry("fork-join", "does not take the bound"), entry("virtual", "needs Java 21"));
    assertThat(named(smoke, "overload.full").contenders()).doesNotContain("fork-join", "virtual");
    assertThat(
            new Selection(Preset.FULL, List.of("roundTrip.single"), List.of("virtual"))
                .lineUp(Runs.catalogue(21, 2)))
        .flatMap(Lineup::contenders)
        .containsExactly("virtual");
  }

  @Test
  void namesReplaceThePresetsChoice() {
    Selection selection =
        new Selection(Preset.QUICK, List.of("submit", "idle.after-burst"), List.of("tomcat"));

    assertThat(selection.lineUp(catalogue))
        .map(lineup -> lineup.id() + lineup.contenders())
        .containsExactly(
            "submit.execute[tomcat]", "submit.future[tomcat]", "idle.after-burst[tomcat]");
  }

  @Test
  void casesNameOnlyContendersThatExist() {
    assertThat(catalogue.cases()).map(BenchmarkCase::id).doesNotHaveDuplicates();
    assertThat(catalogue.contenders())
        .map(Entrant::id)
        .containsAll(
            catalogue.cases().stream()
                .flatMap(each -> Stream.concat(each.guests().stream(), each.tooSlow().stream()))
                .toList());
  }

  private List<Lineup> lineUp(Preset preset) {
    return new Selection(preset, List.of(), List.of()).lineUp(catalogue);
  }

  private static Lineup named(List<Lineup> lineups, String id) {
    return lineups.stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow();
  }

  private static List<String> chosen(Lineup lineup) {
    return Stream.concat(lineup.contenders().stream(), lineup.unable().keySet().stream()).toList();
  }
}
