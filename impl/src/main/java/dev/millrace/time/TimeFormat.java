package dev.millrace.time;

import java.util.List;
import java.util.Locale;

/** Formats a duration for a message. */
public final class TimeFormat {
  private TimeFormat() {}

  /** Returns a text such as {@code 1.5 ms}. */
  public static String of(long nanos) {
    if (nanos < 1_000) {
      return nanos + " ns";
    }
    int step = nanos < 1_000_000 ? 0 : nanos < 1_000_000_000 ? 1 : 2;
    return String.format(
        Locale.ROOT,
        "%.1f %s",
        nanos / Math.pow(1_000, step + 1),
        List.of("us", "ms", "s").get(step));
  }
}
