package dev.millrace.bench.report.content;

import dev.millrace.bench.run.Build;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Takes names apart, and lists them. */
final class Names {
  private static final int SHORT_COMMIT = 7;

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

  /** Returns a build's short commit. Its fingerprint is added where the commit does not say all. */
  static String build(Build build) {
    String commit = build.commit();
    if (commit == null) {
      return "build " + build.fingerprint();
    }
    String name = commit.substring(0, Math.min(SHORT_COMMIT, commit.length()));
    return Objects.equals(build.dirty(), true) ? name + "+" + build.fingerprint() : name;
  }

  static String capitalized(String words) {
    return words.isEmpty() ? words : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  /** Returns words such as "a, b and c". */
  static String all(List<String> names) {
    int last = names.size() - 1;
    return last < 1
        ? String.join("", names)
        : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
  }

  /** Lists so many names, and counts the rest. */
  static String some(List<String> names, int shown) {
    return names.size() <= shown
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, shown)) + " and " + (names.size() - shown) + " more";
  }
}
