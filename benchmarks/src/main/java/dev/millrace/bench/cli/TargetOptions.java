package dev.millrace.bench.cli;

import dev.millrace.bench.run.Target;
import dev.millrace.toolkit.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.Utils;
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
          "Enter the pools and workloads that this jar provides. Repeat it for the jars that they need.")
  private List<Path> plugins = new ArrayList<>();

  @Option(
      names = "--jvm-args",
      paramLabel = "FLAGS",
      description =
          "Flags for the measured JVMs, such as \"-XX:+UseZGC -Xmx2g\". Default: G1, and a fixed heap of 256 MB.")
  private List<String> jvmArgs = new ArrayList<>();

  Target target() throws IOException {
    return Target.own(jvm, plugins)
        .withJvmArgs(
            jvmArgs.stream()
                .flatMap(flags -> Utils.splitQuotedEscape(flags.strip()).stream())
                .toList());
  }

  /** Warns of the flags that this JVM was given, and that the measured ones do not get. */
  static void warnOfUnusedFlags(Target target, PrintWriter err) {
    List<String> unused = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    unused.removeAll(target.forkFlags());
    if (!unused.isEmpty()) {
      err.println(
          Text.plain(
              "Warning: the measured JVMs do not get these flags, unless you give them to --jvm-args: "
                  + String.join(" ", unused)));
    }
  }
}
