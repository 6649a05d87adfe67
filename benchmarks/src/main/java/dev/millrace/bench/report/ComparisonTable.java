package dev.millrace.bench.report;

import dev.millrace.bench.result.Change;
import dev.millrace.bench.result.Comparison;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Setting;
import dev.millrace.bench.result.Text;
import dev.millrace.bench.result.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** What {@code compare} prints. */
public final class ComparisonTable {
  private ComparisonTable() {}

  /** Returns the table, the rows that have no partner, and the conclusion. */
  public static List<String> lines(Comparison comparison, double threshold) {
    TextTable table = new TextTable();
    if (!comparison.changes().isEmpty()) {
      table.add("", "old", "new", "forks", "ratio", "95% interval", "verdict");
      comparison.changes().forEach(change -> addRow(table, change, threshold));
    }
    comparison.onlyOld().forEach(label -> table.add("Only in old: " + label));
    comparison.onlyNew().forEach(label -> table.add("Only in new: " + label));
    comparison.unscored().forEach(label -> table.add("No score on either side: " + label));
    List<String> lines = new ArrayList<>(table.lines());
    lines.add("");
    if (!comparison.changes().isEmpty()) {
      lines.add("Ratio: the new speed over the old, so above 1 is better.");
    }
    lines.add(conclusion(comparison, threshold));
    return lines;
  }

  /** Returns what may make two inputs unfit to compare. */
  public static List<String> warnings(Results before, Results after) {
    List<String> lines = new ArrayList<>();
    before
        .setting()
        .forEach(
            (fact, old) -> {
              String now = after.setting().getOrDefault(fact, old);
              if (!now.equals(old)) {
                lines.add("The machines differ. " + fact + ": old " + old + "; new " + now);
              }
            });
    if (!before.setting().containsKey(Setting.MACHINE)
        || !after.setting().containsKey(Setting.MACHINE)) {
      lines.add("JMH's JSON names no hardware, so it cannot be checked that this is the same.");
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

  private static void addRow(TextTable table, Change change, double threshold) {
    String verdict = change.verdict().map(Verdict::toString).orElse("no verdict (one fork)");
    table.add(
        change.label(),
        Figures.of(change.before()),
        Figures.of(change.after()),
        change.before().forks().size() + ", " + change.after().forks().size(),
        Figures.ratio(change.ratio()),
        Figures.interval(change.ratio()),
        change.regression(threshold) ? "slower: REGRESSION" : verdict);
  }

  private static String conclusion(Comparison comparison, double threshold) {
    if (comparison.judged() == 0) {
      return "No verdict: no row has two forks on each side.";
    }
    String percent =
        BigDecimal.valueOf(threshold).movePointRight(2).stripTrailingZeros().toPlainString();
    return "Significant regressions past "
        + percent
        + "%: "
        + comparison.regressions(threshold).size()
        + " of "
        + comparison.judged()
        + " rows (Welch's test, with Holm's correction).";
  }
}
