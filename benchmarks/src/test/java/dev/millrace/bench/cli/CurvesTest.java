package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.report.RatioTable;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.workload.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurvesTest {
  @TempDir private Path folder;

  @Test
  void aCurveOverWorkersSaysWhereEachPoolStopsScaling() throws IOException {
    Results results =
        swept(
            4,
            "workers=1,2,4,8",
            (contender, shape) ->
                switch (contender) {
                  case "millrace" -> 1_000.0 / shape.workers();
                  case "fork-join" -> 1_000.0 / Math.min(4, shape.workers());
                  default ->
                      shape.workers() == 8 ? 1_000.0 : 1_000.0 / Math.min(2, shape.workers());
                });

    assertThat(terminal(results))
        .contains(
            "millrace 1.00 us +-2% 500 ns +-2% 250 ns +-2% 125 ns +-2% still scales at 8",
            "fork-join 1.00 us +-2% 500 ns +-2% 250 ns +-2% 250 ns +-2% stops scaling at 4",
            "jdk-linked 1.00 us +-2% 500 ns +-2% 500 ns +-2% 1.00 us +-2% stops scaling at 2, and falls to 0.50x of that speed at 8");

    Cli.run("report", results.source(), "--out", folder.resolve("report")).exitedWith(0);
    for (Document page :
        List.of(
            Reports.html(folder.resolve("report")), Reports.markdown(folder.resolve("report")))) {
      assertThat(page.select("h2").eachText()).startsWith("In short", "Curves");
      assertThat(page.text())
          .contains(
              "ForkJoinPool: stops scaling at 4",
              "by workers, with 95% intervals",
              "--sweep workers=1,2,4,8");
      assertThat(Reports.rows(page))
          .anyMatch(row -> row.startsWith("Millrace | 1.00 µs") && row.contains("| 125 ns"));
    }
  }

  @Test
  void eachPointHasItsOwnBaseline() throws IOException {
    Results results =
        swept(
            4,
            "workers=1,2",
            (contender, shape) ->
                contender.equals("jdk-linked") ? 1_000.0 * shape.workers() : 500.0);

    Cli.run("report", results.source(), "--out", folder.resolve("report")).exitedWith(0);

    assertThat(Reports.html(folder.resolve("report")).select("summary .line"))
        .map(Element::text)
        .satisfiesExactly(
            first -> assertThat(first).contains("workers-1", "2.00×"),
            second -> assertThat(second).contains("workers-2", "4.00×"));
  }

  @Test
  void aCurveOverTasksSaysWhereThePoolNoLongerMatters() throws IOException {
    assertThat(terminal(swept(4, "task=0,1us,20us,50us", CurvesTest::withOverhead)))
        .contains(
            "From task=20us on, the pool no longer matters: all are within 5% of the fastest.");
  }

  @Test
  void orThatItStillDoes() throws IOException {
    assertThat(terminal(swept(4, "task=0,1us", CurvesTest::withOverhead)))
        .contains(
            "The pool still matters at task=1us, where the fastest has 1.25x the speed of the slowest.");
  }

  @Test
  void oneRoundIsNeverSure() throws IOException {
    assertThat(terminal(swept(1, "submitters=1,2", (contender, shape) -> 100.0)))
        .contains("millrace 100 ns 100 ns gains nothing beyond 1 (unsure: give it more rounds)");
  }

  private static double withOverhead(String contender, Shape shape) {
    return (double) shape.taskNanos() + (contender.equals("millrace") ? 200 : 500);
  }

  private Results swept(int rounds, String sweep, BiFunction<String, Shape, Double> nanos)
      throws IOException {
    Selection selection = new Selection(Preset.QUICK, List.of(), List.of(), List.of(sweep));
    return Results.read(
        Runs.fill(
                Runs.begin(folder.resolve("run"), Runs.catalogue(17, 2), selection, rounds),
                fork ->
                    nanos.apply(fork.contender(), fork.plannedCase().variant().shape())
                        * Math.pow(1.01, fork.round() - (rounds + 1) / 2.0))
            .path());
  }

  private static List<String> terminal(Results results) {
    return new Cli(0, String.join("\n", RatioTable.lines(results)), "").lines();
  }
}
