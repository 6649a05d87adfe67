package dev.millrace.tune;

import static java.util.Objects.requireNonNull;

import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
    }
    if (hasComparison()) {
      if (tuning.task != null) {
        lines.add("");
        lines.add(question());
      }
      lines.add("");
      TextTable table = new TextTable();
      comparison().forEach(row -> table.add(row.toArray(String[]::new)));
      lines.addAll(table.lines());
      lines.add(TrialTable.LEGEND);
      lines.add("");
    }
    assessment().ifPresent(lines::add);
    if (choice != null) {
      lines.addAll(findings(choice));
    }
    tuning.warnings().forEach(warning -> lines.add("Warning: " + warning));
    return lines;
  }

  Optional<String> assessment() {
    return Optional.ofNullable(tuning.current)
        .map(current -> Assessor.of(tuning, current).message());
  }

  String refusal() {
    return "No recommendation. " + requireNonNull(tuning.obstacle).message();
  }

  static List<String> snippet(Sizing sizing) {
    List<String> lines = new ArrayList<>();
    lines.add("MillraceExecutor pool = MillraceExecutor.builder(\"tuned\")");
    lines.add("    .threads(" + sizing.coreThreads() + ", " + sizing.maxThreads() + ")");
    lines.add("    .queueCapacity(" + sizing.queueCapacity() + ")");
    lines.add("    .shedLoad(" + requireNonNull(sizing.waitBound()).expression() + ")");
    if (sizing.threadsFirst()) {
      lines.add("    .growth(Growth.THREADS_FIRST)");
    }
    lines.add("    .build();");
    return lines;
  }

  static List<String> properties(Sizing sizing) {
    return List.of(
        "coreThreads=" + sizing.coreThreads(),
        "maxThreads=" + sizing.maxThreads(),
        "queueCapacity=" + sizing.queueCapacity(),
        "shedLoad=" + requireNonNull(sizing.waitBound()).property());
  }

  String question() {
    Goal goal = tuning.goal;
    TaskProfile task = requireNonNull(tuning.task);
    return String.format(
        Locale.ROOT,
        "%s: %s of CPU and %s blocked. Load: %s. Goal: a p99 of %s. Cores: %d.%s",
        Text.plain(tuning.job),
        Units.time(task.cpuNanos()),
        Units.time(task.blockedNanos()),
        Units.load(goal.traffic()),
        Units.time(goal.p99Nanos()),
        goal.cores(),
        goal.downstreamLimit() == null ? "" : " Downstream limit: " + goal.downstreamLimit() + ".");
  }

  boolean hasComparison() {
    return tuning.recommendation != null || tuning.current != null;
  }

  /** Returns the headings, and then the rows. The current pool follows the recommended one. */
  List<List<String>> comparison() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        TrialTable.row(
            List.of("At " + Units.perSecond(tuning.goal.traffic().rate()), "size", "queue"),
            TrialTable.HEAD));
    Recommendation choice = tuning.recommendation;
    if (choice != null) {
      for (Recommendation.Row row : choice.comparison()) {
        String why =
            row.sizing().maxThreads() > tuning.goal.maxThreads()
                ? "not tried: over the thread limit"
                : "not tried: the budget ran out";
        rows.add(row(row.name(), row.sizing(), row.trial(), why));
      }
    }
    CurrentTrials current = tuning.current;
    if (current != null) {
      rows.add(
          choice == null ? 1 : 2, row("current", current.sizing(), current.stated(), "not tried"));
    }
    return rows;
  }

  private static List<String> row(
      String name, Sizing sizing, @Nullable Trial trial, String whyNone) {
    return TrialTable.row(
        List.of(name, Units.threads(sizing), Units.queue(sizing)),
        trial == null ? TrialTable.blank(whyNone) : TrialTable.cells(trial));
  }

  /** Says why the recommendation has its bound in time. */
  String waitBoundReason(Sizing sizing) {
    return String.format(
        Locale.ROOT,
        "A typical task is late after waiting %s, so the pool rejects one that would wait over %s,"
            + " even when tasks slow down. Under a lasting overload it keeps its queue short.",
        Units.time(new QueueingModel(tuning.goal, requireNonNull(tuning.task)).spareNanos()),
        Units.time(requireNonNull(sizing.waitBound()).nanos()));
  }

  List<String> findings(Recommendation choice) {
    List<String> findings = new ArrayList<>();
    findings.add(waitBoundReason(choice.sizing()));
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
    new QueueingModel(tuning.goal, requireNonNull(tuning.task))
        .downstream()
        .map(TuningText::downstream)
        .ifPresent(findings::add);
    return findings;
  }

  private static String downstream(DownstreamModel downstream) {
    return String.format(
        Locale.ROOT,
        "The downstream limit passes %s at most, and threads beyond %d would only queue for it.",
        Units.perSecond(downstream.saturationRate()),
        downstream.usefulThreads());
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
