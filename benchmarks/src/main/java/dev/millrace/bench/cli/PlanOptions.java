package dev.millrace.bench.cli;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.Selection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that plan a new run. A resumed one has its plan already. */
final class PlanOptions {
  static final List<String> NAMES =
      List.of("--preset", "--rounds", "--workloads", "--contenders", "--out");

  private static final int AGAINST_ROUNDS = 10;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = {
        "quick (the default): the headline comparison, in under 5 minutes.",
        "full: every case, and every contender, in about an hour.",
        "smoke: every pair once, unforked, with no figures."
      })
  private Preset preset = Preset.QUICK;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "Forks of each contender on each case, up to "
              + RunDescription.MAX_ROUNDS
              + ". A verdict needs 2. Default: 5, 10 with --against, 1 for smoke.")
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
  @Nullable Path out;

  /** Against another build, only Millrace is of interest unless others are named. */
  Selection selection(boolean against) {
    if (against && !preset.measures()) {
      throw new IllegalArgumentException("--against needs figures, and " + preset + " gives none");
    }
    return new Selection(
        preset, workloads, against && contenders.isEmpty() ? subjects() : contenders);
  }

  int rounds(boolean against) {
    int count = Objects.requireNonNullElse(rounds, against ? AGAINST_ROUNDS : preset.rounds());
    if (count < 1 || count > RunDescription.MAX_ROUNDS) {
      throw new IllegalArgumentException(
          "--rounds must be from 1 to " + RunDescription.MAX_ROUNDS + ", not " + count);
    }
    return count;
  }

  static List<String> subjects() {
    return Contenders.all().stream()
        .filter(each -> each.role() == Role.SUBJECT)
        .map(Contender::id)
        .toList();
  }
}
