package dev.millrace.bench.cli;

import dev.millrace.bench.run.Build;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.tune.cli.TuneCommand;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The entry point of {@code benchmarks.jar}. */
@Command(
    name = "benchmarks.jar",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    subcommands = {
      RunCommand.class,
      ListCommand.class,
      CompareCommand.class,
      ReportCommand.class,
      ArchiveCommand.class,
      ProfileCommand.class,
      TuneCommand.class,
      JmhCommand.class
    },
    description = {
      "Compares Millrace with other thread pools, on JMH.",
      "With no command it runs the quick preset, which takes under five minutes."
    })
public final class Main implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec spec;

  private Main() {}

  /** Runs the command line, and exits with its code. */
  public static void main(String[] args) {
    // Charts measure their text with AWT, which must not look for a display.
    System.setProperty("java.awt.headless", "true");
    int code = Errors.TOOL_FAILED;
    try {
      code = execute(commandLine(), args);
    } catch (Throwable e) {
      Errors.unexpected(e, new PrintWriter(System.err, true, Charset.defaultCharset()));
    } finally {
      // Even the message can fail for lack of memory, and the JVM would then exit with 1.
      System.exit(code);
    }
  }

  /** Returns the exit code, even after an {@link Error}, which picocli lets through. */
  static int execute(CommandLine main, String... args) {
    try {
      return main.execute(JmhHabits.withCommand(main, args));
    } catch (Error e) {
      return Errors.unexpected(e, main.getErr());
    }
  }

  /** Returns every command, ready to parse or run. */
  public static CommandLine commandLine() {
    CommandLine main =
        new CommandLine(new Main())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(JmhHabits::badInput)
            .setExecutionExceptionHandler(Errors::failed)
            .setExitCodeExceptionMapper(unhandled -> Errors.TOOL_FAILED);
    Objects.requireNonNull(main.getSubcommands().get(JmhCommand.NAME))
        .setUnmatchedOptionsArePositionalParams(true);
    main.getSubcommands()
        .values()
        .forEach(each -> each.getCommandSpec().versionProvider(new Version()));
    HelpText.addTo(main);
    return main;
  }

  @Override
  public Integer call() throws Exception {
    return Objects.requireNonNull(spec.subcommands().get("run")).<RunCommand>getCommand().call();
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      Build build = Build.current();
      String commit = build.commit() == null ? "" : " (" + build.commit() + ")";
      return new String[] {"Millrace benchmarks " + build.libraries().get("millrace") + commit};
    }
  }
}
