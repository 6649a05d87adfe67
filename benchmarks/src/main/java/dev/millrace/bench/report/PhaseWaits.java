package dev.millrace.bench.report;

import dev.millrace.bench.workload.service.Outcomes;
import dev.millrace.bench.workload.service.WaitCounts;
import java.util.Locale;
import java.util.Optional;

/** What the callers of a phase saw, in the figures and words that terminal and reports share. */
public final class PhaseWaits {
  /** What the waits of the answers mean. */
  public static final String ANSWERS =
      "Answers waited: from planned arrival to start, of those in time. Late: the share of callers whose task ran too late.";

  /** What the waits of the refusals mean. */
  public static final String REFUSALS =
      "Refusals waited: from planned arrival until the caller was told. Never told: the share of callers whose task was skipped.";

  private PhaseWaits() {}

  /** Returns the median and the p99 in milliseconds, unless nobody waited. */
  public static Optional<String> medianAndTail(WaitCounts waits) {
    return waits.count() == 0
        ? Optional.empty()
        : Optional.of(millis(waits.percentile(50)) + " / " + millis(waits.percentile(99)));
  }

  /** Returns so many callers as a percentage of all, unless there are none. */
  public static Optional<String> share(long callers, Outcomes all) {
    if (callers == 0) {
      return Optional.empty();
    }
    double percent = 100.0 * callers / all.callers();
    return Optional.of(percent < 1 ? "<1%" : Math.round(percent) + "%");
  }

  /** Returns a wait in milliseconds, to about two digits. */
  public static String millis(long micros) {
    String format = micros < 995 ? "%.2f" : micros < 9_950 ? "%.1f" : "%.0f";
    return String.format(Locale.ROOT, format, micros / 1e3);
  }
}
