package dev.millrace.bench.report;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.result.Unit;
import dev.millrace.toolkit.Numbers;
import java.util.Locale;

/** Results as tables show them. */
public final class Figures {
  static final String ABSENT = "-";

  private Figures() {}

  /** Returns a figure with its unit. */
  public static String of(Unit unit, double value) {
    return switch (unit) {
      case NANOS -> Numbers.time(value);
      case PER_SECOND -> Numbers.rate(value);
      case BYTES -> String.format(Locale.ROOT, value < 100 ? "%.1f B" : "%.0f B", value);
      case COUNT -> Numbers.number(value);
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
    return Numbers.number(ratio.estimate()) + "x";
  }

  static String interval(Ratio ratio) {
    return ratio.interval().map(Figures::interval).orElse(ABSENT);
  }

  private static String interval(Interval interval) {
    return Numbers.number(interval.low()) + " - " + Numbers.number(interval.high());
  }
}
