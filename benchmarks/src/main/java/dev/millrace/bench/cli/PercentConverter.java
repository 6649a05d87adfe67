package dev.millrace.bench.cli;

import java.math.BigDecimal;

/** Reads a percentage, such as {@code 5} or {@code 2.5%}, as a fraction. */
final class PercentConverter {
  private PercentConverter() {}

  /**
   * Throws an {@link IllegalArgumentException} that names the option, if the text is something
   * else.
   */
  static double fraction(String option, String percent) {
    if (!percent.matches("\\d{1,6}(\\.\\d{1,6})?%?")) {
      throw new IllegalArgumentException(
          option + " must be a percentage, such as 5 or 2.5%, not '" + percent + "'");
    }
    return new BigDecimal(percent.replace("%", "")).movePointLeft(2).doubleValue();
  }
}
