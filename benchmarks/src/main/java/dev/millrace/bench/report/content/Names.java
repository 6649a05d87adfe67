package dev.millrace.bench.report.content;

import java.util.List;
import java.util.Map;

/** Takes names apart, and lists them. */
final class Names {
  private Names() {}

  /** Returns a qualified name without its last part. */
  static String owner(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  static String last(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  static String param(Map.Entry<String, String> param) {
    return param.getKey() + "=" + param.getValue();
  }

  /** Lists so many names, and counts the rest. */
  static String some(List<String> names, int shown) {
    return names.size() <= shown
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, shown)) + " and " + (names.size() - shown) + " more";
  }
}
