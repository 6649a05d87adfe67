package dev.millrace.toolkit;

import java.util.List;
import java.util.Locale;

/** Numbers as tables show them: three digits, in ASCII, and alike in every locale. */
public final class Numbers {
  private static final List<String> TIMES = List.of(" ns", " us", " ms", " s");
  private static final List<String> RATES = List.of(" ops/s", "k ops/s", "M ops/s", "G ops/s");

  private Numbers() {}

  /** Returns a time with its unit. */
  public static String time(double nanos) {
    return scaled(nanos, TIMES);
  }

  /** Returns a rate with its unit. */
  public static String rate(double perSecond) {
    return scaled(perSecond, RATES);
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
