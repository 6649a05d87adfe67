package dev.millrace.observe.diagnosis;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** Small pieces of a diagnosis's sentences. */
final class Words {
  private static final int MOST_LABELS = 3;

  private Words() {}

  static String count(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }

  static String tasks(List<String> labels) {
    return labels.stream().limit(MOST_LABELS).map(Words::quoted).collect(joining(", "))
        + (labels.size() > MOST_LABELS ? " and " + (labels.size() - MOST_LABELS) + " more" : "");
  }

  static String quoted(String text) {
    return "\"" + text + "\"";
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  static String number(double value) {
    return String.format(Locale.ROOT, value > 0 && value < 10 ? "%.1f" : "%.0f", value);
  }
}
