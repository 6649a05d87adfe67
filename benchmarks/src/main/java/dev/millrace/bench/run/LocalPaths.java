package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;

/** Cuts the paths in JMH's JSON down to file names, since a run folder gets published. */
public final class LocalPaths {
  private static final Pattern DIRECTORIES =
      Pattern.compile("(?<![^=:,;])([A-Za-z]:)?[^=:,;]*[/\\\\]");

  private LocalPaths() {}

  /** Returns a JVM flag with each path in it cut to its file name. */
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
