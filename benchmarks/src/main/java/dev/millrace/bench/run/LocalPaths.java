package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;

/** Cuts the paths in JMH's JSON down to file names, since a run folder gets published. */
public final class LocalPaths {
  /** Where a value can begin: after a separator, a quote, or a compiler's -I or -L. */
  private static final String VALUE_START = "(?:(?<![^=:,;\\s\"'@])|(?<=-[IL]))";

  /**
   * How a path begins. A slash alone proves nothing: {@code java.base/java.lang}, {@code
   * Europe/Paris} and {@code https://host/page} are not paths.
   */
  private static final String ROOT =
      String.join(
          "|",
          "/*[A-Za-z]:(?=[/\\\\])", // A drive.
          "(?:~\\w*|\\.\\.?)(?=[/\\\\])", // The home, current or parent folder.
          "(?<=file:)/",
          "(?!(?<=:)//[^/])/(?!\\s)", // Unix's root, unless it opens a URL's host.
          "\\\\(?=\\\\|\\w\\w)"); // A Windows share or root, unlike a pattern's \d.

  private static final Pattern DIRECTORIES =
      Pattern.compile(VALUE_START + "(?:" + ROOT + ")[^=:,;]*[/\\\\]");

  private LocalPaths() {}

  /** Returns a JVM flag with each path that names its root cut to its file name. */
  public static String cut(String flag) {
    return DIRECTORIES.matcher(flag).replaceAll("");
  }

  static void cutFrom(ObjectNode result) {
    result.put("jvm", result.path("jvm").asText().replaceFirst(".*[/\\\\]", ""));
    ArrayNode arguments = result.arrayNode();
    for (JsonNode argument : result.path("jvmArgs")) {
      arguments.add(cut(argument.asText()));
    }
    result.set("jvmArgs", arguments);
  }
}
