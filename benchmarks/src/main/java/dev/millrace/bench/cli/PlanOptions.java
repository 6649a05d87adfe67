package dev.millrace.bench.cli;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.run.Catalogue;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.Sampling;
import dev.millrace.bench.run.Selection;
import dev.millrace.toolkit.cli.TimeConverter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that plan a new run. A resumed one has its plan already. */
final class PlanOptions {
  static final List<String> NAMES =
      List.of(
          "--preset",
          "--rounds",
          "--precision",
          "--budget",
          "--workloads",
          "--contenders",
          "--sweep",
          "--out");

  private static final double DEFAULT_PRECISION = 0.03;

  /**
   * If the user names workloads or contenders, the budget is the time of this many rounds. It is
   * twice that with {@code --against}.
   */
  private static final int BUDGET_IN_ROUNDS = 6;

  /** Against another build, one noisy case needs about this long to show a slowdown of 10%. */
  private static final long LEAST_BUDGET_AGAINST_MILLIS = 170_000;

  /** The rounds that every contender gets may take about this share of the budget. */
  private static final double REQUIRED_SHARE = 0.75;

  private static final int MOST_REQUIRED_ROUNDS = 4;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = {
        "quick (the default): the headline comparison, in under 5 minutes.",
        "full: every case, and every contender, in about 85 minutes.",
        "scaling: curves over workers, submitters and task length, sized from the cores, in 20 minutes.",
        "smoke: every pair once, unforked, with no figures."
      })
  private Preset preset = Preset.QUICK;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "Exactly so many forks of each contender on each case, up to "
              + RunDescription.MAX_ROUNDS
              + ". A verdict needs 2. Default: as --precision and --budget allow, or 1 for smoke.")
  private @Nullable Integer rounds;

  @Option(
      names = "--precision",
      paramLabel = "PERCENT",
      description =
          "Add rounds to a case until the 95%% interval of each ratio is within this of its estimate. Default: 3%%.")
  private @Nullable String precision;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description =
          "Add no round after this time, such as 90s or 10m. Two rounds always run. Default: the preset's time, or time for about 6 rounds of what you name.")
  private @Nullable Duration budget;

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
      names = "--sweep",
      paramLabel = "NAME=VALUES",
      description =
          "Draw a curve over workers=1,2,4, submitters=1,2,4 or task=0,1us,50us. Repeat it for every combination.")
  private List<String> sweeps = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run folder, which must be new or empty. Default: a new one under ./runs/.")
  @Nullable Path out;

  /**
   * Returns what a build is to run. With {@code --against}, that is only its own Millrace pools,
   * unless others are named. So one that this build has lost shows as missing.
   */
  Selection selection(Catalogue build, boolean against) {
    if (against && !preset.measures()) {
      throw new IllegalArgumentException("--against needs figures, and " + preset + " gives none");
    }
    if (!sweeps.isEmpty() && !preset.measures()) {
      throw new IllegalArgumentException("--sweep needs figures, and " + preset + " gives none");
    }
    return new Selection(
        preset,
        workloads,
        against && contenders.isEmpty() ? subjectsToJudge(build) : contenders,
        sweeps);
  }

  /** Completes the descriptions of a run's builds with its rounds, and how it adds more. */
  List<RunDescription> plan(List<RunDescription> runs) {
    Selection selection = runs.get(0).selection();
    boolean measures = selection.preset().measures();
    List<PlannedCase> cases = runs.get(0).cases();
    boolean serviceAlone =
        measures && !cases.isEmpty() && cases.stream().allMatch(PlannedCase::service);
    boolean fixed = rounds != null || !measures || serviceAlone;
    if (fixed && (precision != null || budget != null)) {
      throw new IllegalArgumentException(
          (precision != null ? "--precision" : "--budget")
              + " chooses the rounds, so it cannot go with "
              + (rounds != null
                  ? "--rounds"
                  : serviceAlone ? "service cases alone" : "the smoke preset"));
    }
    long roundMillis =
        Math.max(
            1,
            runs.stream()
                .flatMap(run -> run.cases().stream())
                .mapToLong(
                    plannedCase -> (long) plannedCase.millis() * plannedCase.contenders().size())
                .sum());
    Sampling sampling =
        fixed
            ? null
            : new Sampling(precision(), budgetMillis(selection, runs.size(), roundMillis), 0, 0);
    int required =
        sampling == null
            ? fixedRounds(serviceAlone ? RunDescription.SERVICE_ROUNDS : 1)
            : (int)
                Math.max(
                    2,
                    Math.min(
                        MOST_REQUIRED_ROUNDS,
                        REQUIRED_SHARE * sampling.budgetMillis() / roundMillis));
    String pairingId = UUID.randomUUID().toString();
    return runs.stream().map(run -> run.planned(required, pairingId, sampling)).toList();
  }

  private int fixedRounds(int byDefault) {
    int count = Objects.requireNonNullElse(rounds, byDefault);
    if (count < 1 || count > RunDescription.MAX_ROUNDS) {
      throw new IllegalArgumentException(
          "--rounds must be from 1 to " + RunDescription.MAX_ROUNDS + ", not " + count);
    }
    return count;
  }

  private double precision() {
    double fraction =
        precision == null ? DEFAULT_PRECISION : PercentConverter.fraction("--precision", precision);
    if (fraction == 0) {
      throw new IllegalArgumentException("--precision must be above 0");
    }
    return fraction;
  }

  private long budgetMillis(Selection selection, int builds, long roundMillis) {
    if (budget != null) {
      return budget.toMillis();
    }
    if (selection.unchanged()) {
      return selection.preset().budget().toMillis();
    }
    long millis = roundMillis * BUDGET_IN_ROUNDS * builds;
    return builds == 1 ? millis : Math.max(millis, LEAST_BUDGET_AGAINST_MILLIS);
  }

  /** The service cases take minutes, so they run only if they are named. */
  private List<String> subjectsToJudge(Catalogue build) {
    return build.contenders().stream()
        .filter(each -> each.role() == Role.SUBJECT)
        .filter(each -> !workloads.isEmpty() || !Family.isService(each.family()))
        .map(ContenderInfo::id)
        .toList();
  }

  static List<String> subjects() {
    return Contenders.all().stream()
        .filter(each -> each.role() == Role.SUBJECT)
        .map(Contender::id)
        .toList();
  }
}
