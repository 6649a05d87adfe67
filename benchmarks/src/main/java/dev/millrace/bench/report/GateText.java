package dev.millrace.bench.report;

import dev.millrace.bench.result.Caveats;
import dev.millrace.bench.result.Change;
import dev.millrace.bench.result.Comparison;
import dev.millrace.bench.result.Environment;
import dev.millrace.bench.result.Gate;
import dev.millrace.bench.result.Gate.Finding;
import dev.millrace.bench.result.JmhScore;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.RowPair;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.sampling.PrecisionReport;
import dev.millrace.toolkit.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The words for a gate's outcome, which the terminal, the JSON, a comment and a report share. */
public final class GateText {
  /** How to read a row. */
  public static final String RATIO = "Ratio: the new speed over the old, so above 1 is better.";

  private GateText() {}

  /** Returns the verdict in a few words. */
  public static String headline(Gate gate) {
    return switch (gate.outcome()) {
      case REGRESSION ->
          "Failed: " + Text.count(gate.entries(Finding.REGRESSION).size(), "regression");
      case MISSING_ROWS ->
          "Failed: " + Text.count(gate.comparison().pairing().onlyOld().size(), "missing row");
      case FAILED_FORK -> "Failed: a fork gave no result";
      case INCONCLUSIVE -> "Not a pass: inconclusive";
      case PASS -> "Passed: no regression";
    };
  }

  /** Returns the sentences that explain the verdict. */
  public static List<String> conclusion(Gate gate) {
    Comparison comparison = gate.comparison();
    List<String> lines = new ArrayList<>(List.of(regressions(gate)));
    if (comparison.judged() > 0 && !comparison.complete()) {
      lines.add("Not every row could be judged, so this is not a pass.");
    }
    int inDoubt = gate.entries(Finding.POSSIBLE_LOSS).size();
    if (inDoubt > 0) {
      lines.add(
          "A large loss cannot be ruled out in "
              + Text.count(inDoubt, "row")
              + ", so this is not a pass. Measure more forks, or on a quieter machine.");
    }
    if (gate.lacksRequiredRows()) {
      lines.add(
          "New lacks "
              + comparison.pairing().onlyOld().size()
              + " of old's rows, so this is not a pass. If that is meant, give --allow-missing.");
    }
    return lines;
  }

  /** Returns the regressions and then the possible large losses, each with the worst first. */
  public static List<Gate.Entry> losses(Gate gate) {
    return worstFirst(gate).stream().filter(GateText::isLoss).toList();
  }

  /** Returns the rest of the figures, in the same order. */
  public static List<Gate.Entry> others(Gate gate) {
    return worstFirst(gate).stream().filter(entry -> !isLoss(entry)).toList();
  }

  /** Returns the verdict on one figure. */
  public static String verdict(Finding finding) {
    return switch (finding) {
      case REGRESSION -> "slower: REGRESSION";
      case POSSIBLE_LOSS -> "inconclusive: MAY BE A LARGE LOSS";
      case NO_VERDICT -> "no verdict";
      case SLOWER -> "slower";
      case FASTER -> "faster";
      case INCONCLUSIVE -> "inconclusive";
      case SAME -> "same";
    };
  }

  /** Returns the number of forks on each side. */
  public static String forks(Change change) {
    return forks(change.rows().before(), change.before())
        + ", "
        + forks(change.rows().after(), change.after());
  }

  /** Returns what a reader should know of the figures, though it bears on no verdict. */
  public static List<String> notes(Gate gate) {
    List<String> lines = new ArrayList<>(conversions(gate));
    gate.after().run().flatMap(RunRemarks::tailCaveat).ifPresent(lines::add);
    return lines;
  }

  static List<String> conversions(Gate gate) {
    List<String> lines = new ArrayList<>();
    for (RowPair pair : gate.comparison().pairing().pairs()) {
      pair.caveats(Caveats::conversion)
          .forEach(note -> lines.add("Converted: " + pair.label() + ": " + note));
    }
    if (gate.comparison().pairing().pairs().stream()
        .anyMatch(pair -> pair.before().differsFromJmh() || pair.after().differsFromJmh())) {
      lines.add(JmhScore.WHY_IT_DIFFERS);
    }
    return lines;
  }

  /** Returns what may make the two sides unfit to compare. */
  public static List<String> warnings(Gate gate) {
    Results before = gate.before();
    Results after = gate.after();
    List<String> lines = new ArrayList<>();
    before
        .environment()
        .forEach(
            (fact, old) -> {
              String now = after.environment().getOrDefault(fact, old);
              if (!now.equals(old)) {
                lines.add("The machines differ. " + fact + ": old " + old + "; new " + now);
              }
            });
    if (!before.environment().containsKey(Environment.MACHINE)
        || !after.environment().containsKey(Environment.MACHINE)) {
      lines.add("JMH's JSON names no hardware, so it cannot be checked that this is the same.");
    }
    if (before.run().isPresent()
        && after.run().isPresent()
        && before.run().get().paired() != after.run().get().paired()) {
      lines.add(
          "Only one run's forks took turns, which can shift a score. To judge a change, use run --against.");
    }
    addTroubles(lines, "old", before);
    addTroubles(lines, "new", after);
    return lines;
  }

  private static void addTroubles(List<String> lines, String side, Results results) {
    results
        .run()
        .ifPresent(
            run -> {
              run.failures().forEach(each -> lines.add("In " + side + ", " + each.describe()));
              if (!run.busyRounds().isEmpty()) {
                lines.add("Other programs were using the machine during the " + side + " run.");
              }
            });
  }

  private static List<Gate.Entry> worstFirst(Gate gate) {
    return gate.entries().stream()
        .sorted(
            Comparator.comparing(Gate.Entry::finding)
                .thenComparingDouble(entry -> entry.change().ratio().estimate()))
        .toList();
  }

  private static boolean isLoss(Gate.Entry entry) {
    return entry.finding() == Finding.REGRESSION || entry.finding() == Finding.POSSIBLE_LOSS;
  }

  private static String forks(Row row, Sample sample) {
    return row.caveats().noForks().isPresent()
        ? Figures.ABSENT
        : String.valueOf(sample.forks().size());
  }

  private static String regressions(Gate gate) {
    Comparison comparison = gate.comparison();
    if (comparison.pairing().pairs().isEmpty()) {
      return "No verdict: the two sides have no row in common.";
    }
    if (comparison.judged() == 0) {
      return comparison.unjudged().isEmpty() && !comparison.changes().isEmpty()
          ? "No verdict: no row has two forks on each side."
          : "No verdict: no row could be judged.";
    }
    return "Significant regressions past "
        + PrecisionReport.percent(gate.threshold())
        + ": "
        + gate.entries(Finding.REGRESSION).size()
        + " of "
        + comparison.judged()
        + " rows ("
        + (comparison.changes().stream().anyMatch(change -> change.ratio().pairs() > 0)
            ? "paired t-test"
            : "Welch's test")
        + ", with Holm's correction).";
  }
}
