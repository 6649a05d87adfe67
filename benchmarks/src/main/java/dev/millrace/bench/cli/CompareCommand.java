package dev.millrace.bench.cli;

import dev.millrace.bench.report.ComparisonTable;
import dev.millrace.bench.report.RunRemarks;
import dev.millrace.bench.result.Comparison;
import dev.millrace.bench.result.Results;
import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says whether one set of results is slower than another. */
@Command(
    name = "compare",
    description =
        "Prints the ratio, interval and verdict of each row that two sets of results share.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:Every row of OLD was judged, and none is a regression or may be a large loss",
      "1:A significant regression past the threshold, or a row that NEW lacks",
      "2:Bad input",
      "3:No regression was found, but a row could not be judged or may be a large loss",
      Errors.TOOL_FAILED_HELP
    })
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class CompareCommand extends Subcommand {
  static final double DEFAULT_THRESHOLD = 0.05;

  private static final int REGRESSION = 1;
  private static final int NO_VERDICT = 3;

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A run folder or its zip archive, or any JMH JSON file.")
  private Path before;

  @Parameters(index = "1", paramLabel = "NEW", description = "Another.")
  private Path after;

  private double threshold = DEFAULT_THRESHOLD;

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "How much longer a row must take to count as a regression. Default: 5%%.")
  void setThreshold(String percent) {
    try {
      threshold = PercentConverter.fraction("--threshold", percent);
    } catch (IllegalArgumentException e) {
      throw badInput(String.valueOf(e.getMessage()));
    }
  }

  @Option(names = "--allow-missing", description = "Only list the rows of OLD that NEW lacks.")
  private boolean allowMissing;

  @Option(names = "--require-all", description = "Exit with 1 on such a row. This is the default.")
  private boolean requireAll;

  @Override
  public Integer call() throws IOException {
    if (allowMissing && requireAll) {
      throw badInput("--allow-missing cannot go with --require-all");
    }
    return print(read(before), read(after), threshold, allowMissing, out(), err());
  }

  /** Prints the comparison and returns the exit code. */
  static int print(
      Results before,
      Results after,
      double threshold,
      boolean allowMissing,
      PrintWriter out,
      PrintWriter err) {
    Comparison comparison = Comparison.of(before.planned(), after.planned());
    ComparisonTable.warnings(before, after).forEach(err::println);
    ComparisonTable.lines(comparison, threshold).forEach(out::println);
    after.run().flatMap(RunRemarks::tailCaveat).ifPresent(out::println);
    int vanished = comparison.pairing().onlyOld().size();
    if (!allowMissing && vanished > 0) {
      out.println(
          "New lacks "
              + vanished
              + " of old's rows, so this is not a pass. If that is meant, give --allow-missing.");
      return REGRESSION;
    }
    if (!comparison.regressions(threshold).isEmpty()) {
      return REGRESSION;
    }
    return comparison.isConclusive(threshold) ? ExitCode.OK : NO_VERDICT;
  }

  private static Results read(Path input) throws IOException {
    Results results = Results.read(input);
    if (results.run().filter(run -> !run.selection().preset().measures()).isPresent()) {
      throw new BadFileException(input, "a smoke run has no figures to compare");
    }
    return results;
  }
}
