package dev.millrace.toolkit.cli;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time with its unit, such as {@code 200us} or {@code 1.5s}. */
public final class TimeConverter implements ITypeConverter<Duration> {
  private static final Pattern TIME = Pattern.compile("(-?(?:\\d*\\.)?\\d+) *(\\p{L}*)");
  private static final Duration LONGEST = Duration.ofDays(1);
  private static final Map<String, TimeUnit> UNITS =
      Map.of(
          "ns", TimeUnit.NANOSECONDS,
          "us", TimeUnit.MICROSECONDS,
          "\u00b5s", TimeUnit.MICROSECONDS,
          "\u03bcs", TimeUnit.MICROSECONDS,
          "ms", TimeUnit.MILLISECONDS,
          "s", TimeUnit.SECONDS,
          "m", TimeUnit.MINUTES,
          "min", TimeUnit.MINUTES,
          "h", TimeUnit.HOURS);

  @Override
  public Duration convert(String text) {
    Matcher time = TIME.matcher(text.equals("0") ? "0s" : text.strip().toLowerCase(Locale.ROOT));
    if (!time.matches()) {
      throw bad(text, "is not a time, such as 200us or 5ms");
    }
    TimeUnit unit = UNITS.get(time.group(2));
    if (unit == null) {
      throw bad(text, "needs a unit: ns, us, ms, s, m or h");
    }
    BigDecimal nanos = new BigDecimal(time.group(1)).multiply(BigDecimal.valueOf(unit.toNanos(1)));
    if (nanos.signum() < 0) {
      throw bad(text, "is negative");
    }
    if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
      throw bad(text, "is longer than a day");
    }
    return Duration.ofNanos(nanos.longValue());
  }

  private static TypeConversionException bad(String text, String why) {
    return new TypeConversionException("'" + text + "' " + why);
  }
}
