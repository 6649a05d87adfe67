package dev.millrace.policy;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The values that a {@link Limit} takes, and their text. A count is an {@code Integer}, an amount
 * is a {@code Long}, a time is a {@code Duration}, and a limit that is off has no value.
 */
enum LimitType {
  COUNT(0, "not be negative"),
  POSITIVE_COUNT(1, "be at least 1"),
  AMOUNT_OR_OFF(1, "be at least 1"),
  TIME(0, "not be negative"),
  TIME_OR_OFF(1, "be above 0");

  private static final String OFF = "off";

  private final long least;
  private final String range;

  LimitType(long least, String range) {
    this.least = least;
    this.range = range;
  }

  /** Returns nothing for {@code off}. It leaves the range to {@link #checked}. */
  Optional<Object> parse(String key, String text) {
    try {
      return switch (this) {
        case COUNT, POSITIVE_COUNT -> Optional.of(Integer.parseInt(text.replace("_", "")));
        case AMOUNT_OR_OFF ->
            text.equalsIgnoreCase(OFF)
                ? Optional.empty()
                : Optional.of(Long.parseLong(text.replace("_", "")));
        case TIME -> Optional.of(PropertyReader.parseTime(text));
        case TIME_OR_OFF ->
            text.equalsIgnoreCase(OFF)
                ? Optional.empty()
                : Optional.of(PropertyReader.parseTime(text));
      };
    } catch (NumberFormatException e) {
      String range =
          this == AMOUNT_OR_OFF ? "with no unit, or else off" : "up to " + Integer.MAX_VALUE;
      throw bad(key, "be a whole number " + range, "'" + text + "'");
    } catch (DateTimeParseException e) {
      String orOff = this == TIME_OR_OFF ? ", or else off" : "";
      throw bad(key, "be a time with its unit, such as 500ms, 30s or 5m" + orOff, "'" + text + "'");
    }
  }

  /** Returns the value as a pool keeps it, or throws if it is out of range. */
  Object checked(String key, Object value) {
    // Pools count in nanoseconds, so anything over 292 years is that long.
    long amount =
        value instanceof Duration time ? NANOSECONDS.convert(time) : ((Number) value).longValue();
    if (amount < least) {
      throw bad(key, range, value);
    }
    return value instanceof Duration ? Duration.ofNanos(amount) : value;
  }

  /** Returns a text that {@link #parse} reads back. */
  static String format(@Nullable Object value) {
    return value instanceof Duration time
        ? PropertyReader.format(time)
        : Objects.toString(value, OFF);
  }

  private static IllegalArgumentException bad(String key, String rule, Object value) {
    return new IllegalArgumentException(key + " must " + rule + ", but is " + value);
  }
}
