package dev.millrace.bench.report;

import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Sentences about a run, which the terminal and the reports share. */
public final class RunRemarks {
  /** On this many cores or fewer, a worker is often woken on the core that the sender is using. */
  private static final int FEW_CORES = 3;

  private RunRemarks() {}

  static String verdict(Ratio ratio) {
    return ratio.verdict().map(Verdict::toString).orElse("no verdict (one fork)");
  }

  /** Returns a ratio with its interval and verdict, for use in a sentence. */
  static String whole(Ratio ratio) {
    String interval = ratio.interval().isPresent() ? " (" + Figures.interval(ratio) + ")" : "";
    return Figures.ratio(ratio) + interval + ", " + verdict(ratio);
  }

  /** Returns a line for each of Millrace's pools on a case. */
  static List<String> againstBestPeer(Results results, PlannedCase plannedCase) {
    List<String> lines = new ArrayList<>();
    Optional<Row> peer = results.bestPeer(plannedCase.id());
    for (String id : results.run().orElseThrow().subjectsOf(plannedCase)) {
      results
          .row(plannedCase.id(), id)
          .flatMap(own -> peer.flatMap(other -> own.over(other, Metric.SCORE)))
          .ifPresent(
              ratio ->
                  lines.add(
                      id
                          + " over the best peer, "
                          + peer.orElseThrow().member()
                          + ": "
                          + whole(ratio)));
    }
    return lines;
  }

  /** Returns whether a case's p99 says more of the kernel's scheduler than of the pool. */
  public static boolean tailIsTheKernels(RunDescription run, PlannedCase plannedCase) {
    return plannedCase.general()
        && plannedCase.score() == Score.WAIT
        && run.machine().cores() <= FEW_CORES;
  }

  /**
   * Returns a warning that the p99 mostly measures the kernel, if that holds for any case of a run.
   */
  public static Optional<String> tailCaveat(RunDescription run) {
    return run.cases().stream().anyMatch(plannedCase -> tailIsTheKernels(run, plannedCase))
        ? Optional.of(
            "On so few cores, the p99 and p99.9 of paced mostly measure the kernel's time slice, and not the pool: the sender keeps one core busy.")
        : Optional.empty();
  }

  /** Returns how many rounds a run has, for use in a sentence. */
  public static String rounds(RunDescription run) {
    return run.lastRound() > run.rounds()
        ? run.rounds() + " to " + run.lastRound()
        : String.valueOf(run.rounds());
  }

  /** Returns what a reader must know before trusting this run. */
  public static List<String> caveats(RunDescription run) {
    List<String> lines = new ArrayList<>();
    int cores = run.machine().cores();
    lines.add(
        "Figures from "
            + Text.count(cores, "core")
            + " say little about a machine with many more, or fewer.");
    tailCaveat(run).ifPresent(lines::add);
    if (!run.busyRounds().isEmpty()) {
      lines.add(
          "Other programs were using the machine at the start of round "
              + run.busyRounds().stream().map(String::valueOf).collect(Collectors.joining(", "))
              + ", which may have spoilt the figures.");
    }
    return lines;
  }
}
