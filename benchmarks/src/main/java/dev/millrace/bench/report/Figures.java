package dev.millrace.bench.report;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.result.Unit;
import java.util.List;
import java.util.Locale;

/** Numbers as tables show them: three digits, in ASCII, and alike in every locale. */
public final class Figures {
  static final String ABSENT = "-";

  private static final List<String> TIMES = List.of(" ns", " us", " ms", " s");
  private static final List<String> RATES = List.of(" ops/s", "k ops/s", "M ops/s", "G ops/s");

  private Figures() {}

  /** Returns a figure with its unit. */
  public static String of(Unit unit, double value) {
    return switch (unit) {
      case NANOS -> scaled(value, TIMES);
      case PER_SECOND -> scaled(value, RATES);
      case BYTES -> String.format(Locale.ROOT, value < 100 ? "%.1f B" : "%.0f B", value);
      case COUNT -> number(value);
    };
  }

  static String of(Sample sample) {
    return of(sample.unit(), sample.value());
  }

  static String of(Row row, Metric metric) {
    return row.sample(metric).map(Figures::of).orElse(ABSENT);
  }

  static String percentile(Row row, double percentile) {
    Double nanos = row.percentiles().get(percentile);
    return nanos == null ? ABSENT : of(Unit.NANOS, nanos);
  }

  static String ratio(Ratio ratio) {
    return number(ratio.estimate()) + "x";
  }

  static String interval(Ratio ratio) {
    return ratio.interval().map(Figures::interval).orElse(ABSENT);
  }

  private static String interval(Interval interval) {
    return number(interval.low()) + " - " + number(interval.high());
  }

  /** Returns a number to about three digits, however small or large it is. */
  public static String number(double value) {
    if (value >= 1e6 || (value > 0 && value < 1e-4)) {
      return String.format(Locale.ROOT, "%.1e", value);
    }
    String format =
        value >= 99.95
            ? "%.0f"
            : value >= 9.995 ? "%.1f" : value >= 0.1 || value <= 0 ? "%.2f" : "%.2g";
    return String.format(Locale.ROOT, format, value);
  }

  private static String scaled(double value, List<String> units) {
    double left = value;
    int step = 0;
    while (left >= 999.5 && step < units.size() - 1) {
      left /= 1_000;
      step++;
    }
    return (left == 0 ? "0" : number(left)) + units.get(step);
  }
}
