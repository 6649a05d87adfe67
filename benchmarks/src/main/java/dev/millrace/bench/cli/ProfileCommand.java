package dev.millrace.bench.cli;

import dev.millrace.bench.profile.Profile;
import dev.millrace.bench.profile.Profiler;
import dev.millrace.bench.profile.Sampler;
import dev.millrace.bench.profile.Subject;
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
import dev.millrace.bench.workload.Cold;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Shows where the time goes on one case: for one contender, two contenders or two builds. */
@Command(
    name = "profile",
    description =
        "Runs one case under a profiler. Prints the hottest methods, and the allocation and"
            + " context switches of a task, and writes a flame graph. It can set two"
            + " contenders, or two builds, side by side.",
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

  @Option(
      names = "--contender",
      paramLabel = "NAME",
      split = ",",
      description = "One, or two to set side by side. Default: Millrace's pool.")
  private List<String> contenders = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "OTHER.jar",
      description = "Set this build beside another benchmarks.jar, on one contender.")
  private @Nullable Path against;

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
  public Integer call() throws IOException, InterruptedException {
    List<Subject> subjects = subjects();
    Profiler profiler = new Profiler(sampler, subjects.get(0).fork().plannedCase());
    Path folder = folder();
    TargetOptions.warnOfUnusedFlags(subjects.get(0).target(), err());
    List<Profile> profiles = new ArrayList<>();
    for (Subject subject : subjects) {
      boolean alone = subjects.size() == 1;
      String place = alone ? "" : "[" + (subjects.indexOf(subject) + 1) + "/2] ";
      out().println(place + "Profiling " + subject.label() + " with " + sampler + ".");
      try {
        profiles.add(take(profiler, subject, alone ? folder : folder.resolve(subject.name())));
      } catch (ForkFailedException e) {
        err().println("FAILED: " + subject.label() + ": " + e.getMessage());
        ForkOutput.printCause(e.output(), err());
      } catch (IOException e) {
        return Errors.stopped(e, ExitCode.SOFTWARE, err());
      }
    }
    if (!profiles.isEmpty()) {
      ProfileTable.lines(profiles).forEach(out()::println);
    }
    return profiles.size() == subjects.size() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  @SuppressWarnings("try") // The progress and the hook only need closing.
  private Profile take(Profiler profiler, Subject subject, Path folder)
      throws IOException, InterruptedException, ForkFailedException {
    try (ForkLauncher launcher = new ForkLauncher(subject.target(), TIMEOUT);
        ExitHook unused = new ExitHook(launcher::close);
        ProfileProgress unusedProgress =
            ProfileProgress.start(out(), Ansi.AUTO.enabled(), () -> profiler.stage(launcher))) {
      return profiler.take(launcher, subject, folder);
    }
  }

  private List<Subject> subjects() throws IOException, InterruptedException {
    if (contenders.size() > (against == null ? 2 : 1)) {
      throw badInput("A profile has two sides at most: two contenders, or one with --against");
    }
    if (contenders.size() == 2 && contenders.get(0).equals(contenders.get(1))) {
      throw badInput("--contender names " + contenders.get(0) + " twice");
    }
    Target own = targetOptions.target();
    Catalogue catalogue = own.catalogue();
    Fork first = fork(catalogue, workload, contenders.isEmpty() ? null : contenders.get(0));
    if (against != null) {
      return List.of(new Subject("new", own, first), inOtherBuild(own, against, first));
    }
    Subject subject = new Subject(first.contender(), own, first);
    if (contenders.size() < 2) {
      return List.of(subject);
    }
    Fork second = fork(catalogue, first.plannedCase().id(), contenders.get(1));
    return List.of(subject, new Subject(second.contender(), own, second));
  }

  private Subject inOtherBuild(Target own, Path jar, Fork fork)
      throws IOException, InterruptedException {
    Target other = own.otherBuild(jar);
    String id = fork.plannedCase().id();
    Fork old;
    try {
      old = fork(other.catalogue(), id, fork.contender());
    } catch (ParameterException e) {
      throw badInput(jar + ": " + e.getMessage());
    }
    if (old.plannedCase().revision() != fork.plannedCase().revision()) {
      throw badInput(jar + ": what " + id + " measures has changed, so profile each build alone");
    }
    return new Subject("old", other, old);
  }

  private Fork fork(Catalogue catalogue, String workload, @Nullable String contender) {
    PlannedCase plannedCase = plannedCase(catalogue, workload, contender);
    return new Fork(1, plannedCase, plannedCase.contenders().get(0));
  }

  private PlannedCase plannedCase(
      Catalogue catalogue, String workload, @Nullable String contender) {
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
    if (cases.get(0).benchmark().startsWith(Cold.class.getName() + ".")) {
      throw badInput(cases.get(0).id() + " cannot be profiled: each shot runs in a JVM of its own");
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
