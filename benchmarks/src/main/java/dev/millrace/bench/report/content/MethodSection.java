package dev.millrace.bench.report.content;

import dev.millrace.bench.report.RunRemarks;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.page.Panel;
import java.util.stream.Collectors;

/** How an input was measured, and what it cannot show. */
final class MethodSection {
  private static final String RATIOS =
      "A ratio is of geometric means, with Welch's 95% interval on the logarithms of the forks'"
          + " scores. A single fork gives no interval and no verdict.";

  private static final String PAIRED_RATIOS =
      "The forks of a round take short turns, where the case allows, and each round gives one observation of a ratio. A ratio is their geometric mean, with Student's 95% interval on the logarithms. It uses only the rounds that both pools ran, so it can differ from the ratio of the two scores.";

  private MethodSection() {}

  static void describe(Input input, Panel panel) {
    if (!input.isRun()) {
      panel.points.add(
          "One fork is one observation: the mean of its iterations. JMH's own error counts each iteration as independent, so it can understate how much forks differ.");
      panel.points.add(RATIOS);
      return;
    }
    RunDescription run = input.run();
    panel.points.add(
        "One fork, a fresh JVM, is one observation. The run has "
            + rounds(run)
            + (run.sampling() == null
                ? ". Each gives"
                : ". Later rounds went to the ratios that needed them most. Each of the first "
                    + run.rounds()
                    + " gives")
            + " every contender one fork on each of its cases"
            + (run.paired() ? "." : ", in rotating order."));
    panel.points.add(run.paired() ? PAIRED_RATIOS : RATIOS);
    panel.points.add("A fork's score is its total time over its total work.");
    if (run.cases().stream().anyMatch(plannedCase -> plannedCase.score() == Score.WAIT)) {
      panel.points.add(
          "Percentiles are of the forks' merged histograms. Their ratios and intervals come from"
              + " each fork's own percentile, so the two can differ.");
    }
    panel.points.add(
        "CPU and bytes are for one operation, spinning included. They leave out the collector and"
            + " the compiler.");
    panel.points.add(
        "The best peer is the best on that measure that has no Millrace code and a limit on threads. A case on which the baseline has no such rival has none.");
    panel.points.add("JVM flags: " + String.join(" ", run.jvmFlags()));
    panel.points.add(
        run.build().libraries().entrySet().stream()
            .map(library -> library.getKey() + " " + library.getValue())
            .collect(Collectors.joining(", ", "Libraries: ", ".")));
  }

  static String rounds(RunDescription run) {
    return RunRemarks.rounds(run) + (run.lastRound() == 1 ? " round" : " rounds");
  }

  static void limits(Input input, Panel panel) {
    if (input.isRun()) {
      panel.points.addAll(RunRemarks.caveats(input.run()));
      panel.points.add(
          "Most of these tasks are short, to show a pool's own overhead. Longer tasks hide it.");
      panel.points.add(
          "The best peer is chosen after the fact, so among close peers chance favours it.");
    } else {
      panel.points.add(
          "JMH's JSON names no hardware and no date, and JMH runs each benchmark's forks together,"
              + " so a drift of the machine can pass for a difference.");
    }
    panel.points.add(
        "Intervals are not corrected for the number of rows: one in twenty misses by chance.");
  }
}
