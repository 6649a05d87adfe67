package dev.millrace.bench.tune;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.report.TextTable;
import dev.millrace.bench.result.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A tuning in words, which the terminal and the page share. */
record TuningText(Tuning tuning) {
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    Recommendation choice = tuning.recommendation;
    if (choice == null) {
      lines.add(refusal());
    } else {
      lines.addAll(snippet(choice.sizing()));
      lines.add("");
      lines.addAll(properties(choice.sizing()));
      lines.add("");
      lines.add(question());
      lines.add("");
      TextTable table = new TextTable();
      comparison(choice).forEach(row -> table.add(row.toArray(String[]::new)));
      lines.addAll(table.lines());
      lines.add(TrialTable.LEGEND);
      lines.add("");
      lines.addAll(findings(choice));
    }
    tuning.warnings().forEach(warning -> lines.add("Warning: " + warning));
    return lines;
  }

  String refusal() {
    return "No recommendation. " + requireNonNull(tuning.obstacle).message();
  }

  static List<String> snippet(Sizing sizing) {
    List<String> lines = new ArrayList<>();
    lines.add("MillraceExecutor pool = MillraceExecutor.builder(\"tuned\")");
    lines.add("    .threads(" + sizing.coreThreads() + ", " + sizing.maxThreads() + ")");
    lines.add("    .queueCapacity(" + sizing.queueCapacity() + ")");
    if (sizing.grows()) {
      lines.add("    .growth(Growth.THREADS_FIRST)");
    }
    lines.add("    .build();");
    return lines;
  }

  static List<String> properties(Sizing sizing) {
    return List.of(
        "coreThreads=" + sizing.coreThreads(),
        "maxThreads=" + sizing.maxThreads(),
        "queueCapacity=" + sizing.queueCapacity());
  }

  String question() {
    Goal goal = tuning.goal;
    TaskProfile task = requireNonNull(tuning.task);
    return String.format(
        Locale.ROOT,
        "%s: %s of CPU and %s blocked. Load: %s. Goal: a p99 of %s. Cores: %d.",
        Text.plain(tuning.job),
        Units.time(task.cpuNanos()),
        Units.time(task.blockedNanos()),
        Units.load(goal.traffic()),
        Units.time(goal.p99Nanos()),
        goal.cores());
  }

  /** Returns the headings, and then the rows. */
  List<List<String>> comparison(Recommendation choice) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        TrialTable.row(
            List.of("At " + Units.perSecond(tuning.goal.traffic().rate()), "size"),
            TrialTable.HEAD));
    for (Recommendation.Row row : choice.comparison()) {
      Trial trial = row.trial();
      String why =
          row.sizing().maxThreads() > tuning.goal.maxThreads()
              ? "not tried: over the thread limit"
              : "not tried: the budget ran out";
      rows.add(
          TrialTable.row(
              List.of(row.name(), Units.threads(row.sizing())),
              trial == null ? TrialTable.blank(why) : TrialTable.cells(trial)));
    }
    return rows;
  }

  List<String> findings(Recommendation choice) {
    List<String> findings = new ArrayList<>();
    Trial confirmation = choice.confirmation();
    findings.add(
        String.format(
            Locale.ROOT,
            "A fresh trial of %,d tasks confirmed it at %s, with a p99 of %s.",
            confirmation.tasks(),
            Units.perSecond(confirmation.rate()),
            Units.time(requireNonNull(confirmation.p99Nanos()).doubleValue())));
    Integer bare = choice.threadsWithoutHeadroom();
    if (bare != null && tuning.goal.headroom() > 1) {
      findings.add("Without headroom, " + Units.threads(bare) + " met the goal.");
    }
    findings.add(rateLimit(choice.rateLimit()));
    return findings;
  }

  private static String rateLimit(Recommendation.RateLimit limit) {
    String met = Units.perSecond(limit.metAt());
    Trial above = limit.above();
    if (above == null) {
      return "It stops meeting the goal somewhere above " + met + ", the highest rate tried.";
    }
    String next = Units.perSecond(above.rate());
    return above.isVoid()
        ? "It stops meeting the goal somewhere above "
            + met
            + ": the load generator could not keep a rate of "
            + next
            + "."
        : "It stops meeting the goal between " + met + " and " + next + ".";
  }
}
