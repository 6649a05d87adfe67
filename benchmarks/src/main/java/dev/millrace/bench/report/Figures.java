package dev.millrace.bench.report;

import java.util.Locale;
import java.util.OptionalDouble;

/** Numbers as the table shows them: in ASCII, and alike in every locale. */
final class Figures {
  static final String ABSENT = "-";

  private Figures() {}

  static String time(double nanos) {
    if (nanos >= 1e6) {
      return number(nanos / 1e6) + " ms";
    }
    return nanos >= 1e3 ? number(nanos / 1e3) + " us" : number(nanos) + " ns";
  }

  static String time(OptionalDouble nanos) {
    return nanos.isPresent() ? time(nanos.getAsDouble()) : ABSENT;
  }

  static String bytes(OptionalDouble bytes) {
    return bytes.isPresent() ? String.format(Locale.ROOT, "%.1f", bytes.getAsDouble()) : ABSENT;
  }

  static String number(double value) {
    String format = value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : "%.2f";
    return String.format(Locale.ROOT, format, value);
  }
}
