package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Cases;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first screen says which pool to choose, whoever that is. */
class ReportAnswersTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({"millrace, Millrace", "jdk-array, 'JDK pool, array queue'", "jboss, JBoss pool"})
  void aClearLeaderIsNamedWithItsMarginCertaintyAndCpu(String id, String name) throws IOException {
    Document page =
        report(
            3, "throughput.empty-4", fork -> is(fork, id) ? 250 : is(fork, "tomcat") ? 500 : 1_000);

    assertThat(findings(page)).containsExactly(name + ": short tasks");
    assertThat(answer(page))
        .contains("| " + name + " | 2.00× over Tomcat pool ", "4.00× over JDK pool, linked queue")
        .contains("| Sure: 2.00–2.00× | None shown | CPU 1.50 µs for " + name);
  }

  @Test
  void aPeerThatWinsIsShownAgainstMillraceAndItsMissingBoundIsSaid() throws IOException {
    Document page =
        report(
            3,
            "shutdown.idle",
            fork -> is(fork, "fork-join") ? 100 : is(fork, "jboss") ? 200 : 300);

    assertThat(answer(page))
        .contains("ForkJoinPool It has no bound.", "2.00× over JBoss pool", "3.00× over Millrace");
  }

  @Test
  void millraceWithOtherOptionsIsNeitherTheRunnerUpNorALoss() throws IOException {
    Document page =
        report(
            3,
            "equipped.empty-4,equipped.1us",
            fork ->
                switch (fork.contender()) {
                  case "millrace-guide" -> 250;
                  case "millrace-starter" -> fork.plannedCase().id().endsWith("1us") ? 200 : 300;
                  case "fork-join-by-hand" -> 500;
                  default -> 1_000;
                });

    assertThat(answer(page))
        .contains("| 2.00× over ForkJoinPool, by hand", "| Sure: 2.00–2.00× | None shown |");
  }

  @Test
  void controlsAndHybridsAreNeverTheAnswer() throws IOException {
    Set<String> quick = Set.of("inline", "jdk-millrace-queue", "jdk-linked-again");
    Document page =
        report(
            3,
            "throughput.empty-1",
            fork -> quick.contains(fork.contender()) ? 1 : is(fork, "jetty") ? 50 : 99);

    assertThat(findings(page)).containsExactly("Jetty pool: short tasks");
  }

  @Test
  void itSaysPlainlyWhereTheChoiceDoesNotMatter() throws IOException {
    Document page =
        report(3, "blocking,throughput.50us", fork -> is(fork, "millrace") ? 985 : 1_000);

    assertThat(findings(page)).containsExactly("No difference: longer tasks; blocking work");
    assertThat(answer(page)).contains("Within 2% of the best", "Sure: at most 2%");
  }

  @Test
  void noiseIsNotCalledNoDifference() throws IOException {
    Document page =
        report(3, "blocking", fork -> is(fork, "millrace") ? 800 + 100 * fork.round() : 1_000);

    assertThat(answer(page)).contains("Little difference", "Unsure: up to 29%");
  }

  @Test
  void aLeadThatIsNotProvenNamesTwoPoolsAndCountsTheRest() throws IOException {
    Document page =
        report(
            3,
            "roundTrip.single",
            fork ->
                switch (fork.contender()) {
                  case "millrace" -> 100 * fork.round();
                  case "jdk-transfer" -> 200;
                  case "jboss" -> 210;
                  default -> 9_000;
                });

    assertThat(findings(page))
        .containsExactly("Millrace or JDK pool, transfer queue: request and reply");
    assertThat(answer(page)).contains("Too close to call", "1 other pool may be as fast.");
  }

  @Test
  void aClearLossCountsThoughANoisierPoolHasTheBetterEstimate() throws IOException {
    Document page =
        report(
            3,
            "shutdown.idle,shutdown.now",
            fork ->
                fork.plannedCase().id().equals("shutdown.idle")
                    ? (is(fork, "millrace") ? 10 : 100)
                    : switch (fork.contender()) {
                      case "jdk-array" -> 30 * fork.round();
                      case "jboss" -> 80;
                      default -> 100;
                    });

    assertThat(answer(page)).contains("Millrace is 1.25× slower than JBoss pool Shutdown at once");
  }

  @Test
  void aLatencyCaseCanHoldTheLargestLoss() throws IOException {
    Document page =
        report(
            3,
            "roundTrip.single,paced.1k",
            fork ->
                !is(fork, "millrace")
                    ? 1e4
                    : fork.plannedCase().id().equals("paced.1k") ? 2e4 : 1e3);

    assertThat(answer(page)).contains("Millrace is 2.00× later than", "1,000 a second, median");
  }

  @Test
  void virtualThreadsAreNamedWhereTheyBeatEveryPool() throws IOException {
    Selection selection = new Selection(Preset.FULL, List.of("blocking"), List.of());
    Runs.fill(
        Runs.begin(folder.resolve("run"), Runs.catalogue(25, 2), selection, 3),
        fork -> is(fork, "virtual") ? 250 : 1_000);

    Cli.run("report", folder.resolve("run"), "--out", folder).exitedWith(0);

    Document page = Reports.html(folder);
    assertThat(findings(page))
        .containsExactly(
            "No difference: blocking work (virtual threads, with no limit, are 4.00× as fast)");
    assertThat(answer(page)).contains("Virtual threads, with no limit, are 4.00× as fast.");
  }

  @Test
  void oneForkGivesNoVerdict() throws IOException {
    Document page = report(1, "timers.oldest-1k", fork -> is(fork, "netty-wheel") ? 10 : 100);

    assertThat(answer(page))
        .contains("No verdict Netty timer wheel came first.", "needs two forks");
  }

  @Test
  void overloadIsDecidedByTheWorstPhaseOfTheService() throws IOException {
    Document page =
        report(2, "service.overload,overload", fork -> is(fork, "netflix-shedding") ? 1e6 : 2e6);

    assertThat(findings(page)).containsExactly("Netflix limiter: overload");
    assertThat(answer(page))
        .contains(
            "50% of capacity in its worst phase", "25% for Millrace", "No interval: 2 rounds");
  }

  @Test
  void overloadDoesNotQuoteOneSettingOfTheJdksPoolAsItsScore() throws IOException {
    Document page =
        report(2, "service.overload", fork -> fork.contender().startsWith("jdk") ? 25e6 : 1e6);

    assertThat(answer(page)).contains("50% of capacity").doesNotContain("2%", "for JDK pool");
    assertThat(Reports.rows(page))
        .anyMatch(row -> row.matches("JDK pool, queue for the calm.*jdk-tuned.* 0.02 .*"));
  }

  @Test
  void aRunIsNamedOnlyWhereTheRunsDisagree() throws IOException {
    for (int java : List.of(17, 25)) {
      Selection selection =
          new Selection(Preset.FULL, List.of("blocking", "shutdown.idle"), List.of());
      String winner = java == 17 ? "fork-join" : "millrace";
      Runs.fill(
          Runs.begin(folder.resolve("run" + java), Runs.catalogue(java, 2), selection, 2),
          fork -> is(fork, winner) && fork.plannedCase().id().startsWith("shutdown") ? 1 : 9);
    }

    Cli.run("report", folder.resolve("run17"), folder.resolve("run25"), "--out", folder)
        .exitedWith(0);

    assertThat(findings(Reports.html(folder)))
        .containsExactly(
            "No difference: blocking work",
            "ForkJoinPool: shutdown (Java 17)",
            "Millrace: shutdown (Java 25)");
  }

  @Test
  void everyBuiltInContenderHasANameBesidesItsId() throws IOException {
    Document page =
        report(
            1,
            Cases.all().stream().map(BenchmarkCase::id).collect(Collectors.joining(",")),
            fork -> 0);

    assertThat(page.select("#The-contenders tbody tr"))
        .hasSameSizeAs(Contenders.all())
        .allSatisfy(row -> assertThat(row.child(0).select("small")).as(row.text()).hasSize(1));
  }

  private Document report(int rounds, String workloads, ToDoubleFunction<Fork> nanos)
      throws IOException {
    Path run =
        Runs.fill(Runs.begin(folder.resolve("run"), Preset.FULL, rounds, workloads), nanos).path();
    Cli.run("report", run, "--out", folder).exitedWith(0);
    return Reports.html(folder);
  }

  private static boolean is(Fork fork, String id) {
    return fork.contender().equals(id);
  }

  private static List<String> findings(Document page) {
    return page.select("#Which-pool-for-which-work .findings li").eachText();
  }

  private static String answer(Document page) {
    return Reports.rows(page.selectFirst(".stacked")).get(1);
  }
}
