package dev.millrace.bench.report.content;

import dev.millrace.bench.report.Findings;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.result.Text;
import dev.millrace.bench.run.Build;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.workload.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How an input was measured, what it cannot show, and the command that measures it again. */
final class Method {
  private static final String RATIOS =
      "A ratio is of geometric means, with Welch's 95% interval on the logarithms of the forks'"
          + " scores. A single fork gives no interval and no verdict.";

  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.,=+-]+");

  private Method() {}

  static void describe(Input input, Panel panel) {
    if (!input.isRun()) {
      panel.points.add(
          "One fork is one observation: the mean of its iterations. JMH's own error counts each"
              + " iteration as independent, so it is narrower than the intervals here.");
      panel.points.add(RATIOS);
      return;
    }
    RunDescription run = input.run();
    panel.points.add(
        "One fork, a fresh JVM, is one observation. The run has "
            + Names.count(run.rounds(), "round")
            + ". Each gives every contender one fork on each of its cases, in rotating order.");
    panel.points.add(RATIOS);
    if (run.cases().stream().anyMatch(lineup -> lineup.score() == Score.WAIT)) {
      panel.points.add(
          "Percentiles are of the forks' merged histograms. Their ratios and intervals come from"
              + " each fork's own percentile, so the two can differ.");
    }
    panel.points.add(
        "CPU and bytes are for one operation, spinning included. They leave out the collector and"
            + " the compiler.");
    panel.points.add(
        "The best peer is the best on that measure that has no Millrace code and a limit on"
            + " threads.");
    panel.points.add("JVM flags: " + String.join(" ", run.jvmFlags()));
    panel.points.add(
        run.build().libraries().entrySet().stream()
            .map(library -> library.getKey() + " " + library.getValue())
            .collect(Collectors.joining(", ", "Libraries: ", ".")));
  }

  static void limits(Input input, Panel panel) {
    if (input.isRun()) {
      panel.points.addAll(Findings.caveats(input.run()));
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

  static void repeat(Input input, Panel panel) {
    RunDescription run = input.run();
    Build build = run.build();
    panel.lead.add(
        (build.commit() == null
                ? "The build has no known commit"
                : "Build commit " + build.commit())
            + (Objects.equals(build.dirty(), true) ? ", which had uncommitted changes" : "")
            + (", and run it on " + run.machine().runtime() + ":"));
    List<String> words = new ArrayList<>(List.of("java", "-jar", "benchmarks.jar", "run"));
    Selection selection = run.selection();
    words.addAll(List.of("--preset", selection.preset().toString()));
    words.addAll(List.of("--rounds", String.valueOf(run.rounds())));
    if (!selection.workloads().isEmpty()) {
      words.addAll(List.of("--workloads", String.join(",", selection.workloads())));
    }
    if (!selection.contenders().isEmpty()) {
      words.addAll(List.of("--contenders", String.join(",", selection.contenders())));
    }
    build.plugins().forEach(plugin -> words.addAll(List.of("--plugin", plugin)));
    panel.commands.add(
        Text.plain(words.stream().map(Method::quoted).collect(Collectors.joining(" "))));
  }

  /** Readers paste the command, and its words come from a file. */
  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
