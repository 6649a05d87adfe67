package dev.millrace.bench.report;

import dev.millrace.bench.contender.SizingPools;
import dev.millrace.bench.result.PhaseScore;
import dev.millrace.bench.result.ServiceResult;
import java.util.Locale;

/** The figures and words of a service case, which the terminal and the reports share. */
public final class PhaseFigures {
  private PhaseFigures() {}

  /** Returns a score, or the bare rate where there is nothing to divide it by. */
  public static String score(PhaseScore score) {
    return score.share().isPresent() ? share(score.share().getAsDouble()) : rate(score);
  }

  /** Returns a share, to two places. */
  public static String share(double share) {
    return String.format(Locale.ROOT, "%.2f", share);
  }

  /** Returns the answers or tasks a second. */
  public static String rate(PhaseScore score) {
    return String.format(Locale.ROOT, "%,.0f/s", score.perSecond());
  }

  /** Returns the mean number of threads. */
  public static String threads(PhaseScore score) {
    return String.format(Locale.ROOT, "%.1f", score.threads()).replaceFirst("\\.0$", "");
  }

  /** Returns what a score means. */
  public static String meaning(ServiceResult result) {
    if (!result.sizing()) {
      return "Score: the answers in time, as a share of what the threads could have served.";
    }
    return result.timelines().containsKey(SizingPools.BEST_FIXED)
        ? "Score: the throughput over that of the best fixed size, from 5 s after each change."
        : "Tasks a second, from 5 s after each change. A score needs best-fixed in the run.";
  }
}
