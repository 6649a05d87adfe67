package dev.millrace.bench.cli;

import dev.millrace.bench.run.Plan;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Run;
import dev.millrace.bench.run.RunFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Measures, saves and prints a comparison. */
@Command(
    name = "run",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    sortSynopsis = false,
    description = {
      "Measures each contender on each case in interleaved rounds, saves the results, and prints"
          + " ratios to the JDK's pool. Run nothing else meanwhile."
    })
final class RunCommand implements Callable<Integer> {
  private static final Path RUNS = Path.of("runs");
  private static final Duration FORK_TIMEOUT = Duration.ofSeconds(60);
  private static final int MAX_ROUNDS = 1_000;

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec spec;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description =
          "quick (the default): the headline comparison. smoke: every case and contender once, unforked, with no figures.")
  private Preset preset = Preset.QUICK;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "Forks of each contender on each case, up to "
              + MAX_ROUNDS
              + ". A verdict needs 2. Default: 5 for quick, 1 for smoke.")
  private @Nullable Integer rounds;

  @Option(
      names = "--workloads",
      paramLabel = "NAME",
      split = ",",
      description = "Run these workloads or cases in place of the preset's.")
  private List<String> workloads = new ArrayList<>();

  @Option(
      names = "--contenders",
      paramLabel = "NAME",
      split = ",",
      description =
          "Run these contenders in place of the preset's. Ratios need the baseline among them.")
  private List<String> contenders = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run folder, which must be new or empty. Default: a new one under ./runs/.")
  private @Nullable Path out;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Plan plan = plan();
    RunFolder folder = begin(plan);
    PrintWriter console = spec.commandLine().getOut();
    try (Progress progress =
        new Progress(plan, folder, console, spec.commandLine().getErr(), Ansi.AUTO.enabled())) {
      progress.announce();
      new Run(plan, folder, FORK_TIMEOUT).measure(progress);
    }
    return Summary.print(plan, folder, console, spec.commandLine().getErr());
  }

  private Plan plan() {
    int count = Objects.requireNonNullElse(rounds, preset.rounds());
    if (count < 1 || count > MAX_ROUNDS) {
      throw badInput("--rounds must be from 1 to " + MAX_ROUNDS + ", not " + count);
    }
    try {
      return Plan.of(preset, count, workloads, contenders);
    } catch (IllegalArgumentException e) {
      throw badInput(String.valueOf(e.getMessage()));
    }
  }

  private RunFolder begin(Plan plan) {
    try {
      RunFolder folder =
          out == null ? RunFolder.createUnder(RUNS, Instant.now()) : RunFolder.createAt(out);
      folder.begin(plan);
      return folder;
    } catch (IOException e) {
      throw badInput(
          "Cannot save the run: " + Errors.explain(e) + "; choose another folder with run --out");
    }
  }

  private ParameterException badInput(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
