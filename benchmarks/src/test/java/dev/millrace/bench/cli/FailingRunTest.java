package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Lineup;
import dev.millrace.bench.run.Plan;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Run;
import dev.millrace.bench.run.RunFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FailingRunTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir private Path path;

  @Test
  void aBenchmarkThatThrowsFailsTheRunAndTheOthersGoOn() throws Exception {
    // No pool has this name, so the benchmark's fixture throws.
    Plan plan = plan(Preset.SMOKE, "roundTrip", "broken", "jdk-linked");

    assertThat(run(plan, Duration.ofSeconds(50))).isEqualTo(1);

    assertThat(err.toString())
        .contains("FAILED: roundTrip.single on broken", "Unknown contender 'broken'");
    RunFolder folder = new RunFolder(path);
    assertThat(folder.description().failures())
        .containsExactly(new Failure(1, "roundTrip.single", "broken", "JMH exited with code 1"));
    assertThat(plan.forks())
        .filteredOn(fork -> Files.exists(folder.resultFile(fork)))
        .map(Fork::contender)
        .containsExactly("jdk-linked", "jdk-linked");
  }

  @Test
  void aForkThatOutlastsItsTimeIsKilledAndFailsTheRun() throws Exception {
    // This case sleeps for more than a second, on any machine.
    assertThat(run(plan(Preset.QUICK, "idle", "millrace"), Duration.ofSeconds(1))).isEqualTo(1);

    assertThat(err.toString())
        .contains("FAILED: idle.after-burst on millrace, round 1: timed out after 1 s");
    assertThat(out.toString()).containsPattern("millrace .* FAILED");
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  private static Plan plan(Preset preset, String workload, String... contenders) {
    Lineup real = Plan.of(preset, 1, List.of(workload), List.of()).lineups().get(0);
    return new Plan(
        preset,
        2,
        List.of(
            new Lineup(
                real.id(), real.benchmark(), real.about(), real.timed(), List.of(contenders))));
  }

  private int run(Plan plan, Duration timeout) throws IOException, InterruptedException {
    RunFolder folder = RunFolder.createAt(path);
    folder.begin(plan);
    PrintWriter console = new PrintWriter(out, true);
    PrintWriter errors = new PrintWriter(err, true);
    new Run(plan, folder, timeout).measure(new Progress(plan, folder, console, errors, false));
    return Summary.print(plan, folder, console, errors);
  }
}
