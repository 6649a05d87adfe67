package dev.millrace.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.run.ForkFlags;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class RepeatCommandTest {
  private static final String RUN = "java -jar benchmarks/target/benchmarks.jar run ";

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--preset full",
        "--preset smoke",
        "--workloads service",
        "--workloads service,submit --rounds 3",
        "--workloads submit.execute --contenders millrace,jboss",
        "--precision 2.5 --budget 400ms"
      })
  void thePrintedCommandPlansTheSameRun(String options) throws IOException {
    RunDescription run = plan(options);
    new RunFolder(folder).save(run);

    Cli.run("report", folder, "--out", folder).exitedWith(0);

    String printed = Reports.html(folder).select("pre").last().text();
    assertThat(printed).startsWith(RUN);
    assertThat(plan(printed.substring(RUN.length())))
        .usingRecursiveComparison()
        .ignoringFields("date", "pairingId")
        .isEqualTo(run);
  }

  @Test
  void theBuildAndTheJarAreThoseOfTheReadme() throws IOException {
    new RunFolder(folder).save(plan("--preset quick"));

    Cli.run("report", folder, "--out", folder).exitedWith(0);

    assertThat(Path.of("../README.md"))
        .content(UTF_8)
        .contains(
            Reports.html(folder).selectFirst("pre").text() + " && " + RUN.replace(" run ", ""));
  }

  private static RunDescription plan(String options) {
    PlanOptions plan = new PlanOptions();
    new CommandLine(plan)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(options.split(" ", -1));
    return plan.plan(
            List.of(
                RunDescription.of(
                    Runs.catalogue(17, 2),
                    plan.selection(Runs.catalogue(17, 2), false),
                    ForkFlags.with(List.of()))))
        .get(0);
  }
}
