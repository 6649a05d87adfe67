package dev.millrace.bench.cli;

import dev.millrace.toolkit.cli.Errors;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Recognizes a command line that was written for an ordinary JMH jar. */
final class JmhHabits {
  /**
   * JMH's options but for {@code -h}, spelt in full. Its own parser cannot decide this, since it
   * reads a mistyped {@code -out} as {@code -o ut}.
   */
  private static final Pattern OPTION =
      Pattern.compile(
          "-(bm|bs|e|f|foe|gc|i|jvm|jvmArgs|jvmArgsAppend|jvmArgsPrepend|l|lp|lprof|lrf|o|opi|p|prof"
              + "|r|rf|rff|si|t|tg|to|tu|v|w|wbs|wf|wi|wm|wmb)(=.*)?");

  /**
   * Such a word may be meant as a command, though as a pattern {@code bench} matches everything.
   */
  private static final Pattern LIKE_A_COMMAND = Pattern.compile("[a-z]*|-.*");

  private JmhHabits() {}

  /** Returns the arguments, with {@code jmh} first if they can only be meant for JMH. */
  static String[] withCommand(CommandLine main, String... args) {
    boolean forJmh =
        args.length > 0
            && main.getSubcommands().keySet().stream().noneMatch(args[0]::equalsIgnoreCase)
            && (isOption(args[0]) || !LIKE_A_COMMAND.matcher(args[0]).matches())
            && Stream.of(args).noneMatch(word -> word.startsWith("--"))
            && patternsMatch(args);
    return forJmh
        ? Stream.concat(Stream.of(JmhCommand.NAME), Stream.of(args)).toArray(String[]::new)
        : args;
  }

  /** Prints a mistake on the command line, and says to put {@code jmh} first where that is it. */
  static int badInput(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    if (e instanceof UnmatchedArgumentException unmatched
        && (command.getParent() == null || command.getCommand() instanceof RunCommand)) {
      Optional<String> advice = advice(unmatched.getUnmatched(), command.getParent() != null);
      if (advice.isPresent()) {
        return Errors.badInput(new ParameterException(command, advice.get()), args);
      }
    }
    return Errors.badInput(e, args);
  }

  /** Returns the names of the benchmarks on the class path that JMH would choose. */
  static List<String> benchmarks(List<String> includes, List<String> excludes) {
    return BenchmarkList.defaultList()
        .find(
            OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT),
            includes,
            excludes)
        .stream()
        .map(BenchmarkListEntry::getUsername)
        .toList();
  }

  private static Optional<String> advice(List<String> unmatched, boolean afterRun) {
    String fix = afterRun ? "put jmh first, in place of run" : "put jmh first";
    return unmatched.stream()
        .filter(JmhHabits::isOption)
        .findFirst()
        .map(option -> "'" + option + "' is an option of JMH: " + fix)
        .or(
            () ->
                unmatched.stream()
                    .limit(1)
                    .filter(JmhHabits::matchesABenchmark)
                    .findFirst()
                    .map(
                        word ->
                            "Unknown argument '"
                                + word
                                + "'. To use it as a pattern for JMH, "
                                + fix
                                + "; to name a workload, use run --workloads"));
  }

  private static boolean isOption(String word) {
    return OPTION.matcher(word).matches();
  }

  /** Arguments that JMH refuses may go to it too, since it only says what is wrong with them. */
  private static boolean patternsMatch(String[] args) {
    try {
      return new CommandLineOptions(args)
          .getIncludes().stream().allMatch(JmhHabits::matchesABenchmark);
    } catch (CommandLineOptionException e) {
      return isOption(args[0]) || matchesABenchmark(args[0]);
    }
  }

  private static boolean matchesABenchmark(String pattern) {
    try {
      return !benchmarks(List.of(pattern), List.of()).isEmpty();
    } catch (PatternSyntaxException e) {
      return false;
    }
  }
}
