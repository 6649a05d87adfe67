package dev.millrace.bench.report;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.ForkFlags;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The table that a run ends with: each contender against the baseline, case by case. */
public final class RatioTable {
  private final Results results;
  private final RunDescription run;
  private final TextTable table = new TextTable();

  private RatioTable(Results results) {
    this.results = results;
    run = results.run().orElseThrow();
  }

  /** Returns the table, with the lines that say how to read it and how far to trust it. */
  public static List<String> lines(Results run) {
    return new RatioTable(run).lines();
  }

  private List<String> lines() {
    List<String> lines = new ArrayList<>(PhaseTable.lines(results));
    List<String> curves = CurveTable.lines(results);
    List<PlannedCase> timed = run.cases().stream().filter(each -> !each.service()).toList();
    if (!timed.isEmpty()) {
      lines.addAll(ratios(timed));
    }
    if (!curves.isEmpty()) {
      lines.add("");
      lines.addAll(curves);
    }
    lines.add("Machine: " + run.machine().hardware() + ", " + run.machine().runtime());
    List<String> flags = ForkFlags.usersIn(run.jvmFlags());
    if (!flags.isEmpty()) {
      lines.add(Text.plain("With --jvm-args: " + String.join(" ", flags)));
    }
    lines.addAll(RunRemarks.caveats(run));
    return lines;
  }

  private List<String> ratios(List<PlannedCase> cases) {
    table.add("", "time/op", "CPU/op", "bytes/op", "ratio", "95% interval", "verdict");
    for (PlannedCase plannedCase : cases) {
      table.add(plannedCase.id() + ": " + plannedCase.about());
      plannedCase.contenders().forEach(contender -> addRow(plannedCase, contender));
      plannedCase.unable().forEach((id, why) -> addGap(id, "cannot run it: " + why));
      RunRemarks.againstBestPeer(results, plannedCase).forEach(line -> table.add("  " + line));
    }
    List<String> lines = new ArrayList<>(table.lines());
    lines.add("");
    lines.add(
        "Ratio: speed over %s, so above 1 is better. Rounds: %s, one fork each."
            .formatted(
                cases.stream().allMatch(PlannedCase::general)
                    ? run.baseline()
                    : "each case's baseline",
                RunRemarks.rounds(run)));
    if (run.contenders().stream().anyMatch(each -> each.lacks().contains(Ability.BOUND))) {
      lines.add("* Has no bound on waiting tasks, or no queue.");
    }
    return lines;
  }

  private void addRow(PlannedCase plannedCase, String contender) {
    Optional<Row> found = results.row(plannedCase.id(), contender);
    if (found.isEmpty()) {
      addGap(contender, run.failed(plannedCase, contender) ? "FAILED" : "not run");
      return;
    }
    Row row = found.get();
    boolean baseline = contender.equals(run.baselineOf(plannedCase));
    Optional<Ratio> ratio =
        results
            .row(plannedCase.id(), run.baselineOf(plannedCase))
            .filter(any -> !baseline)
            .flatMap(other -> row.over(other, Metric.SCORE));
    String verdict =
        plannedCase.score() == Score.COST
            ? ""
            : ratio.map(RunRemarks::verdict).orElse(baseline ? "(baseline)" : "(no baseline)");
    table.add(
        name(contender),
        Figures.of(row, Metric.SCORE),
        Figures.of(row, Metric.CPU),
        Figures.of(row, Metric.BYTES),
        ratio.map(Figures::ratio).orElse(""),
        ratio.map(Figures::interval).orElse(""),
        verdict + beside(row, plannedCase));
  }

  private void addGap(String contender, String why) {
    table.add(name(contender), Figures.ABSENT, Figures.ABSENT, Figures.ABSENT, "", "", why);
  }

  private String name(String contender) {
    boolean unbounded =
        run.contender(contender).filter(each -> each.lacks().contains(Ability.BOUND)).isPresent();
    return "  " + contender + (unbounded ? " *" : "");
  }

  private String beside(Row row, PlannedCase plannedCase) {
    StringBuilder text =
        new StringBuilder(
            plannedCase.weighsMemory() ? "bytes are retained, and are the result" : "");
    if (!row.percentiles().isEmpty()) {
      text.append("; time is p50, p99 ").append(Figures.percentile(row, 99));
      text.append(", p99.9 ").append(Figures.percentile(row, 99.9));
      text.append(RunRemarks.tailIsTheKernels(run, plannedCase) ? " (mostly the kernel)" : "");
    }
    row.sample(Metric.REJECTIONS)
        .ifPresent(each -> text.append("; ").append(Figures.of(each)).append(" rejections/op"));
    if (run.contender(row.member()).filter(each -> each.role() == Role.CONTROL).isPresent()) {
      text.append("; not ranked");
    }
    return text.toString();
  }
}
