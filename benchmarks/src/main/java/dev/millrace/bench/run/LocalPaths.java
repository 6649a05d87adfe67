package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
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

  /** Copies a file of JMH's JSON that has been read before, with its paths cut. */
  public static void copyWithout(Path from, Path to) throws IOException {
    // One result at a time, since a file can be large.
    try (MappingIterator<ObjectNode> results =
            JsonFiles.MAPPER.readerFor(ObjectNode.class).readValues(from.toFile());
        SequenceWriter copy = JsonFiles.MAPPER.writer().writeValuesAsArray(to.toFile())) {
      while (results.hasNextValue()) {
        ObjectNode result = results.nextValue();
        cutFrom(result);
        copy.write(result);
      }
    }
  }

  static void cutFrom(ObjectNode result) {
    if (result.has("jvm")) {
      result.put("jvm", result.get("jvm").asText().replaceFirst(".*[/\\\\]", ""));
    }
    if (result.get("jvmArgs") instanceof ArrayNode arguments) {
      for (int i = 0; i < arguments.size(); i++) {
        arguments.set(i, cut(arguments.get(i).asText()));
      }
    }
  }
}
