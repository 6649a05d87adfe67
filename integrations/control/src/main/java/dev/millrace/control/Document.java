package dev.millrace.control;

import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Limits for any number of pools. Each key is known, and each value is valid by itself.
 *
 * @param pools the keys and values for each pool's name
 */
record Document(Map<String, Map<String, String>> pools) {
  static final Document EMPTY = new Document(Map.of());

  private static final String HIDDEN = "(hidden)";
  private static final Pattern LIKE_ITS_VALUE =
      Pattern.compile("[\\d_.]{0,7} ?(ns|us|ms|[smhd])?|off");
  private static final Pattern LIKE_A_NAME = Pattern.compile("[\\p{L}._-]{1,60}");

  /** Reads keys that consist of a pool's name, a dot, and a key of {@link PoolLimits#with}. */
  static Document of(String source, Map<String, String> values) {
    Map<String, Map<String, String>> pools = new TreeMap<>();
    new TreeMap<>(values)
        .forEach(
            (fullKey, value) -> {
              int dot = fullKey.lastIndexOf('.');
              String pool = fullKey.substring(0, Math.max(0, dot)).strip();
              String key = fullKey.substring(dot + 1).strip();
              check(source, pool, key, value.strip());
              pools.computeIfAbsent(pool, unused -> new TreeMap<>()).put(key, value.strip());
            });
    return new Document(pools);
  }

  /** Reads the text of a properties file. */
  static Map<String, String> parse(String source, String text) {
    if (text.length() > ConfigSource.LARGEST_DOCUMENT) {
      throw new RefusedChangeException(source, "it is larger than 1 MB");
    }
    if (text.indexOf('\0') >= 0) {
      throw new RefusedChangeException(source, "it is not text in UTF-8");
    }
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
    } catch (IOException | IllegalArgumentException malformed) {
      throw new RefusedChangeException(
          source, "it is not a properties file: " + malformed.getMessage());
    }
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(key -> key, properties::getProperty));
  }

  /** Returns limits with other values. */
  static PoolLimits apply(PoolLimits limits, Map<String, String> values) {
    Properties properties = new Properties();
    properties.putAll(values);
    return limits.with(properties);
  }

  private static void check(String source, String pool, String key, String value) {
    Optional<Limit> limit = Limit.forKey(key);
    if (pool.isEmpty() || limit.isEmpty()) {
      throw unknownKey(source, pool, key, value);
    }
    try {
      limit.get().check(value);
    } catch (IllegalArgumentException bad) {
      throw new RefusedChangeException(source, pool, key, value, String.valueOf(bad.getMessage()));
    }
  }

  /**
   * A stray line could be a secret, or hold one, so only what looks like a mistyped limit is shown
   * whole.
   */
  private static RefusedChangeException unknownKey(
      String source, String pool, String key, String value) {
    boolean mistyped = Stream.of(Limit.values()).anyMatch(limit -> limit.resembles(key));
    boolean showsKey = mistyped || (!value.isEmpty() && LIKE_A_NAME.matcher(pool + key).matches());
    return new RefusedChangeException(
        source,
        showsKey ? pool : "",
        showsKey ? key : HIDDEN,
        mistyped && LIKE_ITS_VALUE.matcher(value).matches() ? value : HIDDEN,
        "a key is a pool's name, a dot, and one of " + String.join(", ", Limit.keys()));
  }

  /** Returns the keys that an earlier document lacked, or had with another value. */
  Document changedSince(Document earlier) {
    Map<String, Map<String, String>> changed = new TreeMap<>();
    pools.forEach(
        (pool, values) -> {
          Map<String, String> news = new TreeMap<>(values);
          news.entrySet().removeAll(earlier.valuesFor(pool).entrySet());
          if (!news.isEmpty()) {
            changed.put(pool, news);
          }
        });
    return new Document(changed);
  }

  Map<String, String> valuesFor(String pool) {
    return pools.getOrDefault(pool, Map.of());
  }
}
