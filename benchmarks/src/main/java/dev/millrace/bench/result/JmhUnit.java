package dev.millrace.bench.result;

import java.util.Map;

/**
 * One of JMH's units of score.
 *
 * @param unit what it is converted to
 * @param factor what a figure is multiplied by for that
 */
record JmhUnit(Unit unit, double factor) {
  private static final Map<String, Double> NANOS =
      Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "min", 6e10, "hr", 36e11, "day", 864e11);

  /** Parses a unit such as {@code us/op} or {@code ops/ms}. */
  static JmhUnit parse(String text) {
    for (Map.Entry<String, Double> time : NANOS.entrySet()) {
      // Early versions of JMH gave a single shot the bare unit of time.
      if (text.equals(time.getKey() + "/op") || text.equals(time.getKey())) {
        return new JmhUnit(Unit.NANOS, time.getValue());
      }
      if (text.equals("ops/" + time.getKey())) {
        return new JmhUnit(Unit.PER_SECOND, 1e9 / time.getValue());
      }
    }
    throw new IllegalArgumentException("'" + text + "' is none of JMH's units");
  }
}
