package dev.millrace.tune;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** A value for {@code shedLoad}, which is printed exactly as it is tried. */
record WaitBound(long nanos) {
  private static final long MICRO = 1_000;
  private static final long MILLI = 1_000_000;
  private static final long SECOND = 1_000_000_000;
  private static final MathContext TWO_DIGITS = new MathContext(2, RoundingMode.HALF_UP);

  /** Returns a round bound, above 0 and within 5% of so long. */
  static WaitBound near(double nanos) {
    return new WaitBound(Math.max(1, BigDecimal.valueOf(nanos).round(TWO_DIGITS).longValue()));
  }

  /** Returns it as Java source. */
  String expression() {
    if (nanos % SECOND == 0) {
      return call("ofSeconds", nanos / SECOND);
    }
    return nanos % MILLI == 0 ? call("ofMillis", nanos / MILLI) : call("ofNanos", nanos);
  }

  /** Returns it as {@code PoolLimits.with} reads it. */
  String property() {
    if (nanos % SECOND == 0) {
      return nanos / SECOND + "s";
    }
    if (nanos % MILLI == 0) {
      return nanos / MILLI + "ms";
    }
    return nanos % MICRO == 0 ? nanos / MICRO + "us" : nanos + "ns";
  }

  private static String call(String factory, long amount) {
    return String.format(Locale.ROOT, "Duration.%s(%,d)", factory, amount).replace(',', '_');
  }
}
