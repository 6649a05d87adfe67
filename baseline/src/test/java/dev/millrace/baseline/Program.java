package dev.millrace.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles uses of the API as a user's program, with a line for each. */
final class Program {
  private static final Use JDK_IMPORTS =
      new Use(
          "",
          "import java.net.URI; import java.time.Duration; import java.util.*;"
              + " import java.util.concurrent.*; import java.util.function.*;");
  private static final Use START =
      new Use("", "class Uses { Duration time; Runnable task; String text; URI url;");
  private static final Use END = new Use("", "}");

  private Program() {}

  /** Returns the name and the compiler's message for each use that does not compile. */
  static List<String> errors(List<Use> uses, Path folder) throws IOException {
    List<Use> lines = lines(uses);
    Path source = Files.write(folder.resolve("Uses.java"), lines.stream().map(Use::text).toList());
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = javac.getStandardFileManager(found, null, UTF_8)) {
      List<String> options = List.of("-proc:none", "-d", folder.toString());
      javac.getTask(null, files, found, options, null, files.getJavaFileObjects(source)).call();
    }
    return found.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .map(
            each ->
                lines.get((int) Math.max(0, each.getLineNumber() - 1)).name()
                    + ": "
                    + each.getMessage(Locale.ROOT))
        .toList();
  }

  private static List<Use> lines(List<Use> uses) {
    List<Use> lines = new ArrayList<>(List.of(JDK_IMPORTS, START));
    for (Use use : uses) {
      if (use.text().startsWith("import ")) {
        lines.add(0, use);
      } else {
        String type = use.name().split("\\.", 2)[0];
        String method = "void use%d(%s it) { %s }".formatted(lines.size(), type, use.text());
        lines.add(new Use(use.name(), method));
      }
    }
    lines.add(END);
    return lines;
  }
}
