package dev.millrace.policy;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads counts and times from properties, and names what it cannot read. */
final class PropertyReader {
  /** The value of a bound that is off. */
  static final String OFF = "off";

  private static final Pattern TIME = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?) *(\\p{L}+)");

  /** The largest unit comes first. The first spelling of each is used for output. */
  private static final List<Map.Entry<TimeUnit, String>> UNITS =
      List.of(
          Map.entry(DAYS, "d|days?"),
          Map.entry(HOURS, "h|hours?"),
          Map.entry(MINUTES, "m|min|minutes?"),
          Map.entry(SECONDS, "s|sec|seconds?"),
          Map.entry(MILLISECONDS, "ms"),
          Map.entry(MICROSECONDS, "us|\u00b5s"),
          Map.entry(NANOSECONDS, "ns"));

  /** {@link Properties} takes a byte order mark for part of the first line, even of a comment. */
  private static final Pattern BYTE_ORDER_MARK =
      Pattern.compile("^(\uFEFF|\u00ef\u00bb\u00bf)([#!].*)?");

  private final Map<String, String> unread = new TreeMap<>();
  private final List<String> known = new ArrayList<>();

  PropertyReader(Properties properties) {
    // The first call includes the defaults, and the second includes values that are not strings.
    properties.stringPropertyNames().forEach(key -> put(key, properties.getProperty(key)));
    properties.forEach(this::put);
  }

  int count(String key, int otherwise) {
    String value = read(key);
    try {
      return value == null ? otherwise : Integer.parseInt(value.replace("_", ""));
    } catch (NumberFormatException e) {
      throw bad(key, value, "a whole number up to " + Integer.MAX_VALUE);
    }
  }

  Duration time(String key, Duration otherwise) {
    String value = read(key);
    return value == null ? otherwise : parseTime(key, value, "");
  }

  /** Returns null for the value {@code off}. */
  @Nullable Duration timeOrOff(String key, @Nullable Duration otherwise) {
    String value = read(key);
    if (value == null) {
      return otherwise;
    }
    return value.equalsIgnoreCase(OFF) ? null : parseTime(key, value, ", or else off");
  }

  private static Duration parseTime(String key, String value, String alternative) {
    try {
      return parse(value.toLowerCase(Locale.ROOT));
    } catch (DateTimeParseException e) {
      throw bad(key, value, "a time with its unit, such as 500ms, 30s or 5m" + alternative);
    }
  }

  void requireNoOthers() {
    if (!unread.isEmpty()) {
      throw new IllegalArgumentException(
          "Unknown key '"
              + String.join("', '", unread.keySet())
              + "': the keys are "
              + String.join(", ", known));
    }
  }

  /** Writes a time in the largest unit that is exact. */
  static String format(Duration time) {
    long nanos = time.toNanos();
    return UNITS.stream()
        .filter(unit -> nanos != 0 && nanos % unit.getKey().toNanos(1) == 0)
        .map(unit -> unit.getKey().convert(time) + unit.getValue().replaceFirst("\\|.*", ""))
        .findFirst()
        .orElse("0s");
  }

  private static Duration parse(String text) {
    Matcher time = TIME.matcher(text.equals("0") ? "0s" : text);
    for (Map.Entry<TimeUnit, String> unit : UNITS) {
      if (time.matches() && time.group(2).matches(unit.getValue())) {
        BigDecimal nanos =
            new BigDecimal(time.group(1)).multiply(BigDecimal.valueOf(unit.getKey().toNanos(1)));
        return Duration.ofNanos(nanos.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
      }
    }
    return Duration.parse(text);
  }

  private void put(Object key, Object value) {
    String name = BYTE_ORDER_MARK.matcher(key.toString()).replaceFirst("").strip();
    if (!name.isEmpty()) {
      unread.put(name, value.toString().strip());
    }
  }

  private @Nullable String read(String key) {
    known.add(key);
    return unread.remove(key);
  }

  private static IllegalArgumentException bad(String key, @Nullable String value, String wanted) {
    return new IllegalArgumentException(key + " must be " + wanted + ", but is '" + value + "'");
  }
}
