package dev.millrace.bench.cli;

import dev.millrace.bench.run.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what the forks run on. */
final class TargetOptions {
  @Option(
      names = "--jvm",
      paramLabel = "PATH",
      description = "Measure on this JDK: its home, or its bin/java. Default: this one.")
  private @Nullable Path jvm;

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description =
          "Enter the pools that this jar provides. Repeat it for the jars that they need.")
  private List<Path> plugins = new ArrayList<>();

  Target target() throws IOException {
    return Target.own(jvm, plugins);
  }
}
