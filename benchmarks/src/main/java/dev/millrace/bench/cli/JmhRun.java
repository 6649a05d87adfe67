package dev.millrace.bench.cli;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.workload.Cases;
import dev.millrace.toolkit.Text;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.util.UnCloseablePrintStream;
import org.openjdk.jmh.util.Utils;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/**
 * Does what JMH's {@code main} does, in this JVM. That one returns normally after a benchmark has
 * failed, unless {@code -foe true} ends the whole run there, with no file of results.
 */
record JmhRun(CommandLine command) {

  /** Returns the exit code. */
  int run(List<String> arguments) throws IOException {
    String[] words = arguments.toArray(String[]::new);
    try {
      CommandLineOptions options = new CommandLineOptions(words);
      List<String> benchmarks = JmhHabits.benchmarks(options.getIncludes(), options.getExcludes());
      // Opened first, since JMH's own main answers a bad -o with a stack trace.
      try (PrintStream console = console(options)) {
        if (onlyLists(options)) {
          org.openjdk.jmh.Main.main(words);
          return ExitCode.OK;
        }
        if (benchmarks.stream().anyMatch(name -> name.startsWith(Cases.class.getPackageName()))) {
          requireKnown(options.getParameter("contender").orElse(List.of()));
        }
        return measure(options, console);
      }
    } catch (CommandLineOptionException e) {
      return failed(e.getMessage() + " (see jmh -h)");
    } catch (PatternSyntaxException e) {
      return failed("'" + e.getPattern() + "' is no regular expression: " + e.getDescription());
    } catch (FileNotFoundException e) {
      return failed("Cannot write " + e.getMessage());
    }
  }

  private int measure(Options options, PrintStream console) {
    OutputFormat format =
        OutputFormatFactory.createFormatInstance(
            console, options.verbosity().orElse(Defaults.VERBOSITY));
    JmhFailures failures = new JmhFailures(format);
    try {
      new Runner(options, failures.watchedFormat()).run();
    } catch (NoBenchmarksException e) {
      return failed("No benchmark matches " + options.getIncludes() + "; jmh -l lists them");
    } catch (RunnerException e) {
      // With -foe true, JMH has printed the cause, and the benchmark is named below.
      if (failures.names().isEmpty()) {
        return failed(messages(e));
      }
    } catch (RuntimeException e) {
      // JMH has no type for this.
      if (!String.valueOf(e.getMessage()).startsWith("Unable to extract forked JVM properties")) {
        throw e;
      }
      return failed("Cannot start the fork's JVM: -jvm needs the path of a JDK's bin/java");
    }
    failures.names().forEach(name -> failed("FAILED: " + name));
    return failures.names().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  /** JMH would find out in each benchmark's fork, perhaps hours from now. */
  private void requireKnown(Collection<String> contenders) {
    List<String> known;
    try {
      known = Contenders.all().stream().map(Contender::id).toList();
    } catch (IllegalArgumentException badPlugin) {
      throw new ParameterException(command, badPlugin.getMessage());
    }
    for (String id : contenders) {
      if (!known.contains(id)) {
        throw new ParameterException(
            command, "Unknown contender '" + id + "': choose from " + String.join(", ", known));
      }
    }
  }

  private int failed(String message) {
    command.getErr().println(Text.plain(message));
    return ExitCode.SOFTWARE;
  }

  private static boolean onlyLists(CommandLineOptions options) {
    return options.shouldHelp()
        || options.shouldList()
        || options.shouldListWithParams()
        || options.shouldListProfilers()
        || options.shouldListResultFormats();
  }

  private static PrintStream console(Options options) throws IOException {
    return options.getOutput().hasValue()
        ? new PrintStream(options.getOutput().get(), Utils.guessConsoleEncoding())
        : new UnCloseablePrintStream(System.out, Utils.guessConsoleEncoding());
  }

  /** The reason why a profiler cannot start is in the causes. */
  private static String messages(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .flatMap(each -> Stream.concat(Stream.of(each), Stream.of(each.getSuppressed())))
        .map(Throwable::getMessage)
        .filter(Objects::nonNull)
        .collect(Collectors.joining(" "));
  }
}
