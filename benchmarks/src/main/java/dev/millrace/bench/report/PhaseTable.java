package dev.millrace.bench.report;

import dev.millrace.bench.result.PhaseScore;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.ServiceResult;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.service.Outcomes;
import dev.millrace.bench.workload.service.Timeline;
import dev.millrace.toolkit.TextTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a run prints of its service cases: for each, a table of phases by contender. */
public final class PhaseTable {
  private PhaseTable() {}

  /** Returns the tables, each followed by an empty line. */
  public static List<String> lines(Results results) {
    List<String> lines = new ArrayList<>();
    for (ServiceResult result : results.services()) {
      lines.addAll(table(result, results.run().orElseThrow()).lines());
      lines.add("");
    }
    return lines;
  }

  private static TextTable table(ServiceResult result, RunDescription run) {
    PlannedCase plannedCase = result.plannedCase();
    TextTable table = new TextTable();
    table.add(plannedCase.id() + ": " + plannedCase.about());
    addRow(table, "", result.phases().stream().map(Timeline.Phase::name).toList(), "");
    List<String> gaps = Collections.nCopies(result.phases().size(), Figures.ABSENT);
    for (String contender : plannedCase.contenders()) {
      List<PhaseScore> scores = result.scores(contender);
      List<String> cells = scores.stream().map(score -> cell(result, score)).toList();
      if (cells.isEmpty()) {
        addRow(table, contender, gaps, run.failed(plannedCase, contender) ? "FAILED" : "not run");
      } else {
        addRow(table, contender, cells, "");
        addWaits(table, scores);
      }
    }
    plannedCase.unable().forEach((id, why) -> addRow(table, id, gaps, "cannot run it: " + why));
    table.add("  " + PhaseFigures.meaning(result));
    if (result.sizing()) {
      table.add("  In brackets: the mean number of threads in that time.");
    }
    if (result.hasWaits()) {
      table.add("  " + PhaseWaits.ANSWERS);
      table.add("  " + PhaseWaits.REFUSALS);
      table.add("  Waits are the median / p99 in ms, over the callers of all rounds.");
    }
    return table;
  }

  private static void addWaits(TextTable table, List<PhaseScore> scores) {
    addIfAny(table, "answers waited", scores, seen -> PhaseWaits.medianAndTail(seen.answered()));
    addIfAny(table, "refusals waited", scores, seen -> PhaseWaits.medianAndTail(seen.refused()));
    addIfAny(table, "late", scores, seen -> PhaseWaits.share(seen.late(), seen));
    addIfAny(table, "never told", scores, seen -> PhaseWaits.share(seen.untold(), seen));
  }

  private static void addIfAny(
      TextTable table,
      String name,
      List<PhaseScore> scores,
      Function<Outcomes, Optional<String>> figure) {
    List<Optional<String>> cells =
        scores.stream().map(score -> score.outcomes().flatMap(figure)).toList();
    if (cells.stream().anyMatch(Optional::isPresent)) {
      addRow(
          table, "  " + name, cells.stream().map(cell -> cell.orElse(Figures.ABSENT)).toList(), "");
    }
  }

  private static String cell(ServiceResult result, PhaseScore score) {
    return PhaseFigures.score(score)
        + (result.sizing() ? " (" + PhaseFigures.threads(score) + ")" : "");
  }

  private static void addRow(TextTable table, String name, List<String> cells, String remark) {
    List<String> row = new ArrayList<>(List.of("  " + name));
    row.addAll(cells);
    row.add(remark);
    table.add(row.toArray(String[]::new));
  }
}
