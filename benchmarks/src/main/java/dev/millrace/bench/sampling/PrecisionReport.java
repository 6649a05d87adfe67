package dev.millrace.bench.sampling;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.Sampling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Says which ratios did not reach the precision that a run asked for. */
public final class PrecisionReport {
  private PrecisionReport() {}

  /**
   * Returns a sentence, and then a line for each case that fell short. A run of fixed rounds has
   * none.
   *
   * @param sides the run, and after it the other build's, if it was made with {@code --against}
   */
  public static List<String> lines(List<Results> sides) {
    RunDescription run = sides.get(0).run().orElseThrow();
    Sampling sampling = run.sampling();
    if (sampling == null) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    int all = 0;
    int wide = 0;
    for (PlannedCase plannedCase : run.cases()) {
      List<List<Row>> rows = sides.stream().map(side -> side.rowsOf(plannedCase.id())).toList();

      List<TrackedRatio> ratios = TrackedRatios.of(run, plannedCase, rows);
      List<String> missed =
          ratios.stream()
              .filter(ratio -> !ratio.isPrecise(sampling.precision()))
              .map(ratio -> describe(ratio, sampling))
              .toList();
      all += ratios.size();
      wide += missed.size();
      if (!missed.isEmpty()) {
        lines.add(plannedCase.id() + ": " + String.join(", ", missed));
      }
    }
    if (all > 0) {
      lines.add(
          0,
          (all - wide)
              + " of "
              + all
              + " ratios reached a precision of "
              + percent(sampling.precision())
              + (wide == 0 ? "." : ". These fell short:"));
    }
    return lines;
  }

  /** Returns a fraction as a percentage, without padding zeros. */
  public static String percent(double fraction) {
    return BigDecimal.valueOf(fraction).movePointRight(2).stripTrailingZeros().toPlainString()
        + "%";
  }

  private static String describe(TrackedRatio ratio, Sampling sampling) {
    double reach = Math.expm1(ratio.margin());
    boolean tooFew = reach <= sampling.precision() || Double.isInfinite(reach);
    return ratio.label()
        + (tooFew ? " (too few rounds)" : String.format(Locale.ROOT, " %.1f%%", 100 * reach));
  }
}
