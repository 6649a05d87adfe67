package dev.millrace.bench.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.report.content.Report;
import dev.millrace.bench.result.Comparison;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.PlannedFork;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RequiredRounds;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Sampling;
import dev.millrace.bench.run.Schedule;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.run.Side;
import dev.millrace.bench.run.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddedRoundsTest {
  private static final String CLOSE = "throughput.1us";
  private static final String CLEAR = "throughput.empty-1";

  @TempDir private Path path;

  @Test
  void aSteadyRatioStopsOnceItHasEnoughPairs() throws IOException {
    Side side = begin("run", 3_600, List.of(CLOSE, "idle"), "millrace", "jdk-linked");

    run(planned -> 100 + planned.fork().round(), side);

    assertThat(forks(side, CLOSE, "millrace")).isEqualTo(TrackedRatio.FEWEST_PAIRS);
    assertThat(forks(side, "idle.after-burst", "millrace")).as("it has no ratio").isEqualTo(2);
    assertThat(shortfall(side)).containsExactly("1 of 1 ratios reached a precision of 3%.");
  }

  @Test
  void aCloseRowGetsMoreOfTheBudgetThanAClearOneAndBothAreNamed() throws IOException {
    Side side = begin("run", 150, List.of(CLOSE, CLEAR), "millrace", "jdk-linked");

    run(
        planned ->
            isMillrace(planned)
                ? noisy(planned)
                : planned.fork().plannedCase().id().equals(CLEAR) ? 500 : 100,
        side);

    assertThat(forks(side, CLOSE, "millrace")).isGreaterThan(2 * forks(side, CLEAR, "millrace"));
    assertThat(side.folder().description().sampling().left())
        .isBetween(Duration.ZERO, Duration.ofSeconds(5));
    assertThat(String.join("\n", shortfall(side)))
        .startsWith("0 of 2 ratios reached a precision of 3%. These fell short:")
        .containsPattern(CLOSE + ": millrace \\d+\\.\\d%");
  }

  @Test
  void onlyThoseWhoseRatioIsWideRunAgain() throws IOException {
    Side side = begin("run", 200, List.of(CLOSE), "millrace", "jdk-linked", "jboss");

    run(planned -> planned.fork().contender().equals("jboss") ? 2 * noisy(planned) : 100, side);

    assertThat(forks(side, CLOSE, "millrace")).isEqualTo(TrackedRatio.FEWEST_PAIRS);
    assertThat(forks(side, CLOSE, "jboss")).isGreaterThan(20);
  }

  @Test
  void aReportLinksTheForksOfAddedRoundsToo() throws IOException {
    Side side = begin("run", 3_600, List.of(CLOSE), "millrace", "jdk-linked");
    run(planned -> 100 + planned.fork().round(), side);
    Path folder = side.folder().path();

    Path page = Report.write(List.of(Results.read(folder)), Optional.empty(), folder);

    assertThat(page)
        .content()
        .contains("round-" + TrackedRatio.FEWEST_PAIRS + "/" + CLOSE + "_millrace.json");
  }

  @Test
  void aResumedRunGoesOnWithWhatIsLeftOfItsBudget() throws IOException {
    Side side = begin("run", 100, List.of(CLOSE), "millrace", "jdk-linked");
    Schedule first = new AddedRounds(List.of(side), new RequiredRounds(List.of(side)));
    AtomicInteger sets = new AtomicInteger();
    Runs.simulate(
        () -> sets.incrementAndGet() > 5 ? List.of() : first.next(), AddedRoundsTest::score);
    Side whole = begin("whole", 100, List.of(CLOSE), "millrace", "jdk-linked");
    run(AddedRoundsTest::score, whole);

    run(planned -> planned.fork().round() <= 5 ? Double.NaN : score(planned), side);

    assertThat(Results.read(side.folder().path()).rows())
        .isEqualTo(Results.read(whole.folder().path()).rows());
  }

  @Test
  void aPeerIsNotTheBestForHavingRunOnlyWhileTheMachineWasFast() throws IOException {
    Side side = begin("run", 150, List.of(CLOSE), "millrace", "jdk-linked", "jboss", "jetty");
    Map<String, Integer> nanos = Map.of("jdk-linked", 200, "jetty", 110, "jboss", 100);

    run(
        planned ->
            (planned.fork().round() <= 2 ? 1 : 3)
                * (isMillrace(planned) ? noisy(planned) : nanos.get(planned.fork().contender())),
        side);

    Results results = Results.read(side.folder().path());
    assertThat(forks(side, CLOSE, "jetty")).isLessThan(forks(side, CLOSE, "jboss"));
    assertThat(results.bestPeer(CLOSE)).map(Row::member).contains("jboss");
  }

  @Test
  void twoBuildsPairAcrossTheirFolders() throws IOException {
    Side now = begin("new", 3_600, List.of(CLOSE), "millrace");
    Side old = begin("old", 3_600, List.of(CLOSE), "millrace");

    // The machine's speed doubles and halves, which no unpaired test could see through.
    run(
        planned -> (1 + planned.fork().round() % 2) * (planned.side().equals(now) ? 110 : 100),
        now,
        old);

    Comparison comparison =
        Comparison.of(
            Results.read(old.folder().path()).rows(), Results.read(now.folder().path()).rows());
    assertThat(comparison.regressions(0.05)).hasSize(1);
    assertThat(forks(old, CLOSE, "millrace")).isEqualTo(TrackedRatio.FEWEST_PAIRS);
  }

  private static double score(PlannedFork planned) {
    return isMillrace(planned) ? noisy(planned) : 100;
  }

  private static boolean isMillrace(PlannedFork planned) {
    return planned.fork().contender().equals("millrace");
  }

  private static double noisy(PlannedFork planned) {
    return planned.fork().round() % 2 == 0 ? 85 : 118;
  }

  private Side begin(String name, int budgetSeconds, List<String> workloads, String... contenders)
      throws IOException {
    Selection selection = new Selection(Preset.QUICK, workloads, List.of(contenders));
    RunFolder folder =
        Runs.beginPaired(
            path.resolve(name), selection, 2, new Sampling(0.03, 1_000L * budgetSeconds, 0, 0));
    return new Side(name, Target.own(null, List.of()), folder);
  }

  private static void run(ToDoubleFunction<PlannedFork> nanos, Side... sides) throws IOException {
    Runs.simulate(new AddedRounds(List.of(sides), new RequiredRounds(List.of(sides))), nanos);
  }

  private static int forks(Side side, String plannedCase, String contender) throws IOException {
    return Results.read(side.folder().path())
        .row(plannedCase, contender)
        .orElseThrow()
        .sample(Metric.CPU)
        .orElseThrow()
        .forks()
        .size();
  }

  private static List<String> shortfall(Side side) throws IOException {
    return PrecisionReport.lines(List.of(Results.read(side.folder().path())));
  }
}
