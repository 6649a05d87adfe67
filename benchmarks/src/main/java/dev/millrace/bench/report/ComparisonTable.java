package dev.millrace.bench.report;

import dev.millrace.bench.result.Caveats;
import dev.millrace.bench.result.Change;
import dev.millrace.bench.result.Comparison;
import dev.millrace.bench.result.Environment;
import dev.millrace.bench.result.Pairing;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.RowPair;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.sampling.PrecisionReport;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.TextTable;
import java.util.ArrayList;
import java.util.List;

/** What {@code compare} prints. */
public final class ComparisonTable {
  private ComparisonTable() {}

  /** Returns the table, the rows that have no partner or no verdict, and the conclusion. */
  public static List<String> lines(Comparison comparison, double threshold) {
    TextTable table = new TextTable();
    List<Change> inDoubt = comparison.inDoubt(threshold);
    if (!comparison.changes().isEmpty()) {
      table.add("", "old", "new", "forks", "ratio", "95% interval", "verdict");
      comparison
          .changes()
          .forEach(change -> addRow(table, change, verdict(change, threshold, inDoubt)));
    }
    Pairing pairing = comparison.pairing();
    pairing.onlyOld().forEach(row -> table.add("Only in old: " + row.label()));
    pairing.onlyNew().forEach(row -> table.add("Only in new: " + row.label()));
    for (RowPair pair : pairing.pairs()) {
      pair.caveats(Caveats::conversion)
          .forEach(note -> table.add("Converted: " + pair.label() + ": " + note));
    }
    comparison.unjudged().forEach(reason -> table.add("Not judged: " + reason));
    List<String> lines = new ArrayList<>(table.lines());
    lines.addAll(SecondaryScoreTable.lines(pairing.pairs()));
    lines.add("");
    if (!comparison.changes().isEmpty()) {
      lines.add("Ratio: the new speed over the old, so above 1 is better.");
    }
    lines.add(conclusion(comparison, threshold));
    if (comparison.judged() > 0 && !comparison.complete()) {
      lines.add("Not every row could be judged, so this is not a pass.");
    }
    if (!inDoubt.isEmpty()) {
      lines.add(
          "A large loss cannot be ruled out in "
              + Text.count(inDoubt.size(), "row")
              + ", so this is not a pass. Measure more forks, or on a quieter machine.");
    }
    return lines;
  }

  /** Returns what may make two inputs unfit to compare. */
  public static List<String> warnings(Results before, Results after) {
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
    return lines.stream().map(line -> Text.plain("Warning: " + line)).toList();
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

  private static String verdict(Change change, double threshold, List<Change> inDoubt) {
    if (change.regression(threshold)) {
      return "slower: REGRESSION";
    }
    if (inDoubt.contains(change)) {
      return "inconclusive: MAY BE A LARGE LOSS";
    }
    String reason = change.rows().caveats(Caveats::obstacle).isEmpty() ? "one fork" : "see below";
    return change.verdict().map(Verdict::toString).orElse("no verdict (" + reason + ")");
  }

  private static void addRow(TextTable table, Change change, String verdict) {
    RowPair rows = change.rows();
    table.add(
        change.label(),
        Figures.of(change.before()),
        Figures.of(change.after()),
        forks(rows.before(), change.before()) + ", " + forks(rows.after(), change.after()),
        Figures.ratio(change.ratio()),
        Figures.interval(change.ratio()),
        verdict);
  }

  private static String forks(Row row, Sample sample) {
    return row.caveats().noForks().isPresent()
        ? Figures.ABSENT
        : String.valueOf(sample.forks().size());
  }

  private static String conclusion(Comparison comparison, double threshold) {
    if (comparison.pairing().pairs().isEmpty()) {
      return "No verdict: the two sides have no row in common.";
    }
    if (comparison.judged() == 0) {
      return comparison.unjudged().isEmpty() && !comparison.changes().isEmpty()
          ? "No verdict: no row has two forks on each side."
          : "No verdict: no row could be judged.";
    }
    return "Significant regressions past "
        + PrecisionReport.percent(threshold)
        + ": "
        + comparison.regressions(threshold).size()
        + " of "
        + comparison.judged()
        + " rows ("
        + (comparison.changes().stream().anyMatch(change -> change.ratio().pairs() > 0)
            ? "paired t-test"
            : "Welch's test")
        + ", with Holm's correction).";
  }
}
