package dev.millrace.bench.cli;

import dev.millrace.bench.profile.Profile;
import dev.millrace.bench.profile.Sampler;
import dev.millrace.bench.report.ProfileTable;
import dev.millrace.bench.run.Catalogue;
import dev.millrace.bench.run.ExitHook;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.ForkFailedException;
import dev.millrace.bench.run.ForkLauncher;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.run.Target;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows where one contender's time goes on one case. */
@Command(
    name = "profile",
    description =
        "Runs one case under a profiler. Prints the hottest methods, and the allocation and"
            + " context switches of a task, and writes a flame graph.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:It ran",
      "1:The benchmark or the profiler failed",
      "2:Bad input",
      Errors.TOOL_FAILED_HELP
    })
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ProfileCommand extends Subcommand {
  private static final Path PROFILES = Path.of("profiles");
  private static final Duration TIMEOUT = Duration.ofMinutes(5);

  @Parameters(paramLabel = "WORKLOAD", description = "A case, or a workload for its first case.")
  private String workload;

  @Option(names = "--contender", paramLabel = "NAME", description = "Default: Millrace's pool.")
  private @Nullable String contender;

  @Option(
      names = "--profiler",
      paramLabel = "NAME",
      description = "async (the default on Linux and macOS) or jfr.")
  private Sampler sampler = Sampler.best();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "A new or empty folder for the files. Default: a new one under ./profiles/.")
  private @Nullable Path out;

  @Mixin private TargetOptions targetOptions = new TargetOptions();

  @Override
  @SuppressWarnings("try") // The hook only needs closing.
  public Integer call() throws IOException, InterruptedException {
    Target target = targetOptions.target();
    PlannedCase plannedCase = plannedCase(target.catalogue());
    Fork fork = new Fork(1, plannedCase, plannedCase.contenders().get(0));
    Path folder = folder();
    out().println("Profiling " + fork.label() + " with " + sampler + ", for a few seconds.");
    try (ForkLauncher launcher = new ForkLauncher(target, TIMEOUT);
        ExitHook unused = new ExitHook(launcher::close)) {
      ProfileTable.lines(Profile.take(launcher, fork, sampler, folder)).forEach(out()::println);
      return ExitCode.OK;
    } catch (ForkFailedException e) {
      err().println("FAILED: " + fork.label() + ": " + e.getMessage());
      ForkOutput.printCause(e.output(), err());
      return ExitCode.SOFTWARE;
    } catch (IOException e) {
      return Errors.stopped(e, ExitCode.SOFTWARE, err());
    }
  }

  private PlannedCase plannedCase(Catalogue catalogue) {
    Selection selection =
        new Selection(
            Preset.FULL,
            List.of(workload),
            contender == null ? PlanOptions.subjects() : List.of(contender));
    try {
      selection.requireKnownTo(catalogue);
    } catch (IllegalArgumentException e) {
      throw badInput(String.valueOf(e.getMessage()));
    }
    List<PlannedCase> cases = selection.planCases(catalogue);
    if (cases.isEmpty() || cases.get(0).contenders().isEmpty()) {
      throw badInput(Selection.obstacle(cases));
    }
    if (cases.get(0).service()) {
      throw badInput(
          cases.get(0).id() + " cannot be profiled: it has phases, and no operation to repeat");
    }
    return cases.get(0);
  }

  private Path folder() {
    try {
      return (out == null
              ? RunFolder.createUnder(PROFILES, Instant.now())
              : RunFolder.createAt(out))
          .path();
    } catch (IOException e) {
      throw badInput("Cannot save the profile: " + Errors.explain(e));
    }
  }
}
