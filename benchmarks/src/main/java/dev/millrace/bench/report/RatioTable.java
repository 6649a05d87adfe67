package dev.millrace.bench.report;

import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.RunResults;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.run.Lineup;
import dev.millrace.bench.run.Machine;
import dev.millrace.bench.run.RunDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The table that a run ends with: each contender against the baseline, case by case. */
public final class RatioTable {
  private static final String ROW = "  %-18s %8s %8s %8s %7s  %-13s %s";

  private RatioTable() {}

  /** Returns the table, with the lines that say how to read it and how far to trust it. */
  public static List<String> lines(RunResults results) {
    List<String> lines = new ArrayList<>();
    lines.add(row("", "time/op", "CPU/op", "bytes/op", "ratio", "95% interval", "verdict"));
    for (Lineup lineup : results.description().cases()) {
      lines.add(lineup.id() + ": " + lineup.about());
      lineup.contenders().forEach(contender -> lines.add(row(results, lineup, contender)));
    }
    lines.add("");
    lines.addAll(notes(results.description()));
    return lines;
  }

  private static String row(RunResults results, Lineup lineup, String contender) {
    Optional<Sample> found = results.sample(lineup, contender);
    if (found.isEmpty()) {
      String why = results.description().failed(lineup, contender) ? "FAILED" : "not run";
      return row(contender, Figures.ABSENT, Figures.ABSENT, Figures.ABSENT, "", "", why);
    }
    Sample sample = found.get();
    Standing standing = standing(results, lineup, contender, sample);
    return row(
        contender,
        lineup.timed() ? Figures.time(sample.nanos()) : Figures.ABSENT,
        Figures.time(sample.cpuNanos()),
        Figures.bytes(sample.bytes()),
        standing.ratio(),
        standing.interval(),
        standing.verdict());
  }

  private static String row(Object... cells) {
    return ROW.formatted(cells).stripTrailing();
  }

  private static Standing standing(
      RunResults results, Lineup lineup, String contender, Sample sample) {
    String baseline = results.description().baseline();
    if (!lineup.timed()) {
      return new Standing("", "", "");
    }
    if (contender.equals(baseline)) {
      return new Standing("", "", "(baseline)");
    }
    return results
        .sample(lineup, baseline)
        .map(sample::over)
        .map(Standing::of)
        .orElse(new Standing("", "", "(no baseline)"));
  }

  private static List<String> notes(RunDescription run) {
    Machine machine = run.machine();
    String cores = machine.cores() + (machine.cores() == 1 ? " core" : " cores");
    return List.of(
        "Ratio: speed over "
            + run.baseline()
            + ", so above 1 is better. Rounds: "
            + run.rounds()
            + ", one fork each.",
        "Machine: "
            + machine.cpu()
            + ", "
            + cores
            + ", "
            + machine.os()
            + ", "
            + machine.jvm()
            + " "
            + machine.jvmVersion(),
        "Figures from " + cores + " say little about a machine with many more, or fewer.");
  }

  private record Standing(String ratio, String interval, String verdict) {
    static Standing of(Ratio ratio) {
      String estimate = Figures.number(ratio.estimate()) + "x";
      return ratio
          .interval()
          .map(
              interval ->
                  new Standing(
                      estimate,
                      Figures.number(interval.low()) + " - " + Figures.number(interval.high()),
                      interval.verdict().name().toLowerCase(Locale.ROOT)))
          .orElse(new Standing(estimate, Figures.ABSENT, "(one fork)"));
    }
  }
}
