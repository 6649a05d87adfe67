package dev.millrace.bench.cli;

import dev.millrace.bench.run.ExitHook;
import dev.millrace.toolkit.cli.Errors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Hands over to JMH. It is no {@code Subcommand}, since {@code -h} is JMH's. */
@Command(
    name = JmhCommand.NAME,
    description =
        "Passes its arguments to JMH itself. Choose pools with -p contender=A,B. The word jmh may"
            + " be left out before JMH's options or a pattern such as Submit.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:Every benchmark ran",
      "1:A benchmark failed, even with -foe false, or JMH refused its arguments",
      "2:An unknown contender, or a bad plug-in",
      Errors.TOOL_FAILED_HELP
    })
final class JmhCommand implements Callable<Integer> {
  static final String NAME = "jmh";

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec spec;

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description =
          "Add this jar's pools and JMH benchmarks. Repeat it for the jars that they need.")
  private List<Path> plugins = new ArrayList<>();

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // Read by picocli.
  private boolean help;

  @Parameters(paramLabel = "ARGUMENT", description = "See jmh -h.")
  private List<String> arguments = new ArrayList<>();

  @Override
  @SuppressWarnings("try") // The hook only needs closing.
  public Integer call() throws IOException, InterruptedException {
    // JMH leaves its fork running when it is told to exit.
    try (ExitHook unused = new ExitHook(JmhCommand::killChildren)) {
      return plugins.isEmpty()
          ? new JmhRun(spec.commandLine()).run(arguments)
          : JmhWithPlugins.run(plugins, arguments);
    }
  }

  private static void killChildren() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }
}
