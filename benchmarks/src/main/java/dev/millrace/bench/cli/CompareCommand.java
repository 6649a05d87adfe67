package dev.millrace.bench.cli;

import dev.millrace.bench.report.ComparisonTable;
import dev.millrace.bench.report.GateComment;
import dev.millrace.bench.report.GateJson;
import dev.millrace.bench.result.Gate;
import dev.millrace.bench.result.Results;
import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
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
  private enum Format {
    TEXT,
    JSON,
    MARKDOWN
  }

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A run folder or its zip archive, or any JMH JSON file.")
  private Path before;

  @Parameters(index = "1", paramLabel = "NEW", description = "Another.")
  private Path after;

  private double threshold = Gate.DEFAULT_THRESHOLD;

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

  private Format format = Format.TEXT;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "text (the default), json for a script, or markdown for a comment on a pull request.")
  void setFormat(String name) {
    format =
        Stream.of(Format.values())
            .filter(each -> each.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () -> badInput("--format must be text, json or markdown, not '" + name + "'"));
  }

  @Override
  public Integer call() throws IOException {
    if (allowMissing && requireAll) {
      throw badInput("--allow-missing cannot go with --require-all");
    }
    Gate gate = Gate.of(read(before), read(after), threshold, allowMissing);
    switch (format) {
      case TEXT -> ComparisonTable.print(gate, out(), err());
      case JSON -> out().println(GateJson.of(gate));
      case MARKDOWN -> GateComment.of(gate).lines().forEach(out()::println);
    }
    return gate.outcome().exitCode();
  }

  private static Results read(Path input) throws IOException {
    Results results = Results.read(input);
    if (results.run().filter(run -> !run.selection().preset().measures()).isPresent()) {
      throw new BadFileException(input, "a smoke run has no figures to compare");
    }
    return results;
  }
}
