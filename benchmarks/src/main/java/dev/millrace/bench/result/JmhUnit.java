package dev.millrace.bench.result;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * One of JMH's units of score.
 *
 * @param unit what it is converted to
 * @param factor what a figure is multiplied by for that
 */
record JmhUnit(Unit unit, double factor) {

  /** Parses a unit such as {@code us/op} or {@code ops/ms}. */
  static JmhUnit parse(String text) {
    for (TimeUnit time : TimeUnit.values()) {
      String name = TimeValue.tuToString(time);
      double nanos = (double) time.toNanos(1);
      // Early versions of JMH gave a single shot the bare unit of time.
      if (text.equals(name + "/op") || text.equals(name)) {
        return new JmhUnit(Unit.NANOS, nanos);
      }
      if (text.equals("ops/" + name)) {
        return new JmhUnit(Unit.PER_SECOND, 1e9 / nanos);
      }
    }
    throw new IllegalArgumentException("'" + text + "' is none of JMH's units");
  }
}
