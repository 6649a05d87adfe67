package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;

/** Cuts the paths in JMH's JSON down to file names, since a run folder gets published. */
final class LocalPaths {
  private static final Pattern DIRECTORIES = Pattern.compile("(\\b[A-Za-z]:)?[^=:,;]*[/\\\\]");

  private LocalPaths() {}

  static void cutFrom(ObjectNode result) {
    result.put("jvm", result.path("jvm").asText().replaceFirst(".*[/\\\\]", ""));
    ArrayNode arguments = result.arrayNode();
    for (JsonNode argument : result.path("jvmArgs")) {
      arguments.add(DIRECTORIES.matcher(argument.asText()).replaceAll(""));
    }
    result.set("jvmArgs", arguments);
  }
}
