package dev.millrace.bench.report;

import dev.millrace.bench.result.Caveats;
import dev.millrace.bench.result.Change;
import dev.millrace.bench.result.Gate;
import dev.millrace.bench.result.Pairing;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.TextTable;
import java.io.PrintWriter;
import java.util.List;

/** A gate's outcome for a terminal. */
public final class ComparisonTable {
  static final List<String> HEAD =
      List.of("", "old", "new", "forks", "ratio", "95% interval", "verdict");

  private ComparisonTable() {}

  /** Prints the warnings, the table, the rows with no partner or verdict, and the conclusion. */
  public static void print(Gate gate, PrintWriter out, PrintWriter err) {
    GateText.warnings(gate).forEach(line -> err.println(Text.plain("Warning: " + line)));
    TextTable table = new TextTable();
    if (!gate.entries().isEmpty()) {
      table.add(HEAD.toArray(String[]::new));
      gate.entries().forEach(entry -> table.add(cells(entry).toArray(String[]::new)));
    }
    Pairing pairing = gate.comparison().pairing();
    pairing.onlyOld().forEach(row -> table.add("Only in old: " + row.label()));
    pairing.onlyNew().forEach(row -> table.add("Only in new: " + row.label()));
    GateText.conversions(gate).forEach(table::add);
    gate.comparison().unjudged().forEach(row -> table.add("Not judged: " + row.describe()));
    table.lines().forEach(out::println);
    SecondaryScoreTable.lines(pairing.pairs()).forEach(out::println);
    out.println();
    if (!gate.entries().isEmpty()) {
      out.println(GateText.RATIO);
    }
    GateText.conclusion(gate).forEach(out::println);
    gate.after().run().flatMap(RunRemarks::tailCaveat).ifPresent(out::println);
  }

  /** Returns one figure's text under each of the {@link #HEAD}ings. */
  static List<String> cells(Gate.Entry entry) {
    Change change = entry.change();
    String verdict = GateText.verdict(entry.finding());
    if (entry.finding() == Gate.Finding.NO_VERDICT) {
      verdict +=
          change.rows().caveats(Caveats::obstacle).isEmpty() ? " (one fork)" : " (see below)";
    }
    return List.of(
        change.label(),
        Figures.of(change.before()),
        Figures.of(change.after()),
        GateText.forks(change),
        Figures.ratio(change.ratio()),
        Figures.interval(change.ratio()),
        verdict);
  }
}
