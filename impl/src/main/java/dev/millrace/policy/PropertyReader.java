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
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the limits in properties, and reads and writes times. */
final class PropertyReader {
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

  private PropertyReader() {}

  /** Returns the text of each limit that has a property, or throws if there is any other key. */
  static Map<Limit, String> read(Properties properties) {
    Map<Limit, String> texts = new EnumMap<>(Limit.class);
    Set<String> unknown = new TreeSet<>();
    BiConsumer<Object, Object> add =
        (key, value) -> {
          String name = BYTE_ORDER_MARK.matcher(key.toString()).replaceFirst("").strip();
          Limit.forKey(name)
              .ifPresentOrElse(
                  limit -> texts.put(limit, value.toString().strip()), () -> unknown.add(name));
        };
    // The first call includes the defaults, and the second includes values that are not strings.
    properties.stringPropertyNames().forEach(key -> add.accept(key, properties.getProperty(key)));
    properties.forEach(add);
    unknown.remove("");
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException(
          "Unknown key '"
              + String.join("', '", unknown)
              + "': the keys are "
              + String.join(", ", Limit.keys()));
    }
    return texts;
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

  /** Throws a {@link DateTimeParseException} unless the text is 0, has a unit, or is ISO 8601. */
  static Duration parseTime(String text) {
    Matcher time = TIME.matcher(text.equals("0") ? "0s" : text.toLowerCase(Locale.ROOT));
    for (Map.Entry<TimeUnit, String> unit : UNITS) {
      if (time.matches() && time.group(2).matches(unit.getValue())) {
        BigDecimal nanos =
            new BigDecimal(time.group(1)).multiply(BigDecimal.valueOf(unit.getKey().toNanos(1)));
        return Duration.ofNanos(nanos.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
      }
    }
    return Duration.parse(text);
  }
}
