package dev.millrace.tune;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of a trial, as every form of output shows them. */
final class TrialTable {
  static final List<String> HEAD = List.of("p50", "p99", "rejected", "missed", "CPU", "goal");

  static final String LEGEND =
      "p50 and p99 are of the tasks that completed. Missed counts the late, rejected, failed and"
          + " unfinished, and may be 1% at most.";

  private static final String ABSENT = "-";

  private TrialTable() {}

  /** Returns a cell for each of {@link #HEAD}. */
  static List<String> cells(Trial trial) {
    if (trial.isVoid()) {
      return blank(trial.verdict().label);
    }
    return List.of(
        time(trial.p50Nanos()),
        time(trial.p99Nanos()),
        Units.percent(trial.share(trial.rejected())),
        Units.percent(trial.share(trial.missed())),
        String.format(Locale.ROOT, "%.2f cores", trial.busyCores()),
        trial.verdict().label);
  }

  static List<String> blank(String why) {
    return List.of(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, why);
  }

  /** Returns a line of progress. */
  static String line(Trial trial) {
    return String.format(
        Locale.ROOT,
        "%-12s  %s at %s: %s%s",
        trial.plan().purpose().label,
        Units.threads(trial.plan().sizing()),
        Units.perSecond(trial.rate()),
        trial.verdict().label,
        trial.isVoid()
            ? ""
            : " (p99 "
                + time(trial.p99Nanos())
                + ", "
                + Units.percent(trial.share(trial.missed()))
                + " missed)");
  }

  private static String time(@Nullable Long nanos) {
    return nanos == null ? ABSENT : Units.time(nanos.doubleValue());
  }

  /** Returns a row: the cells that say what was tried, and then its figures. */
  static List<String> row(List<String> setUp, List<String> figures) {
    return Stream.concat(setUp.stream(), figures.stream()).toList();
  }
}
