package dev.millrace.bench.cli;

import dev.millrace.bench.run.Catalogue;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RequiredRounds;
import dev.millrace.bench.run.Run;
import dev.millrace.bench.run.RunArchive;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.run.Side;
import dev.millrace.bench.run.Target;
import dev.millrace.bench.sampling.AddedRounds;
import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures, saves and prints a comparison. */
@Command(
    name = "run",
    description =
        "Measures each contender on each case in interleaved rounds, saves the results with a report, and prints"
            + " ratios to the JDK's pool. Run nothing else meanwhile.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:Every benchmark ran",
      "1:A benchmark failed or hung, or --against found a regression or a case that only the other build has",
      "2:Bad input; nothing was measured",
      "3:--against could not judge a row, or rule out a large loss, as when there are too few rounds",
      Errors.TOOL_FAILED_HELP
    })
final class RunCommand extends Subcommand {
  private static final Path RUNS = Path.of("runs");

  @Mixin private PlanOptions plan = new PlanOptions();
  @Mixin private TargetOptions targetOptions = new TargetOptions();

  @Option(
      names = "--against",
      paramLabel = "OTHER.jar",
      description =
          "Interleave this build with another benchmarks.jar, and give a verdict on each case."
              + " Only Millrace's pools run, unless --contenders is given.")
  private @Nullable Path against;

  @Option(
      names = "--allow-missing",
      description = "With --against, only list the rows that this build lacks.")
  private boolean allowMissing;

  @Option(
      names = "--resume",
      paramLabel = "DIR",
      description =
          "Finish a run that was stopped. Give it the same --jvm, --jvm-args, --plugin and --against again."
              + " An archive is first unpacked beside itself.")
  private @Nullable Path resume;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description =
          "How long a fork may go without ending its warm-up, a turn or itself, before it counts as hung. Default: 60.")
  private int timeoutSeconds = 60;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (timeoutSeconds < 1) {
      throw badInput("--timeout must be at least 1, not " + timeoutSeconds);
    }
    if (allowMissing && against == null) {
      throw badInput("--allow-missing needs --against");
    }
    List<Side> sides = resume == null ? begin() : reopen(resume);
    TargetOptions.warnOfUnusedFlags(sides.get(0).target(), err());
    RequiredRounds required = new RequiredRounds(sides);
    RunFolder folder = sides.get(0).folder();
    try (Progress progress =
        new Progress(required.pending(), folder, out(), err(), Ansi.AUTO.enabled())) {
      progress.announce();
      new Run(sides, progress)
          .measure(new AddedRounds(sides, required), Duration.ofSeconds(timeoutSeconds));
    }
    return Summary.print(sides, allowMissing, out(), err());
  }

  private List<Side> begin() throws IOException, InterruptedException {
    List<Target> targets = targets();
    List<RunDescription> runs = describe(targets);
    try {
      RunFolder folder =
          plan.out == null
              ? RunFolder.createUnder(RUNS, Instant.now())
              : RunFolder.createAt(plan.out);
      List<Side> sides = sides(targets, folder);
      for (int i = 0; i < sides.size(); i++) {
        sides.get(i).folder().save(runs.get(i));
      }
      return sides;
    } catch (IOException e) {
      throw badInput(
          "Cannot save the run: " + Errors.explain(e) + "; choose another folder with run --out");
    }
  }

  private List<RunDescription> describe(List<Target> targets)
      throws IOException, InterruptedException {
    List<RunDescription> runs = new ArrayList<>();
    try {
      for (Target target : targets) {
        Catalogue catalogue = target.catalogue();
        Selection selection = plan.selection(catalogue, against != null);
        // What the other build lacks is listed as such at the end.
        if (runs.isEmpty()) {
          selection.requireKnownTo(catalogue);
        }
        runs.add(RunDescription.of(catalogue, selection, target.recordedFlags()));
        requireFit(runs.get(runs.size() - 1), target);
      }
      runs = plan.plan(runs);
    } catch (IllegalArgumentException e) {
      throw badInput(String.valueOf(e.getMessage()));
    }
    List<PlannedCase> cases = runs.get(0).cases();
    if (cases.stream().allMatch(plannedCase -> plannedCase.contenders().isEmpty())) {
      throw badInput("Nothing to run: " + Selection.obstacle(cases));
    }
    return runs;
  }

  private void requireFit(RunDescription run, Target target) {
    if (!run.selection().preset().measures() && !target.jvmArgs().isEmpty()) {
      throw badInput("--jvm-args are for forks, and the smoke preset has none");
    }
    if (against != null && run.selection().hasCurves() && run.cases().isEmpty()) {
      throw badInput("A sweep with --against needs two builds that can sweep those cases");
    }
  }

  private List<Side> reopen(Path run) throws IOException, InterruptedException {
    for (String option : PlanOptions.NAMES) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw badInput("--resume follows the run's own plan, so it takes no " + option);
      }
    }
    RunFolder folder =
        RunArchive.isArchive(run) ? new RunArchive(run).unpack() : new RunFolder(run);
    folder.description();
    if (Files.exists(folder.against().path()) != (against != null)) {
      throw new BadFileException(
          folder.path(),
          against == null
              ? "begun with --against, so give that again"
              : "begun without --against, so leave that out");
    }
    List<Side> sides = sides(targets(), folder);
    for (Side side : sides) {
      side.requireResumable();
    }
    return sides;
  }

  private List<Target> targets() throws IOException {
    Target own = targetOptions.target();
    return against == null ? List.of(own) : List.of(own, own.otherBuild(against));
  }

  private static List<Side> sides(List<Target> targets, RunFolder folder) {
    return targets.size() == 1
        ? List.of(new Side("", targets.get(0), folder))
        : List.of(
            new Side("new", targets.get(0), folder),
            new Side("old", targets.get(1), folder.against()));
  }
}
