package dev.millrace.bench.cli;

import dev.millrace.bench.report.content.Report;
import dev.millrace.bench.report.content.UnknownBaselineException;
import dev.millrace.bench.result.Results;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Turns results into a page. */
@Command(
    name = "report",
    description =
        "Writes DIR/index.html and DIR/README.md from run folders, or from any project's JMH JSON."
            + " Several inputs stand side by side, and are never pooled. Runs of several commits also get a history.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:The report is written",
      "1:It could not be saved",
      "2:Bad input; an earlier report is as it was",
      Errors.TOOL_FAILED_HELP
    })
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ReportCommand extends Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "A run folder or its zip archive, or a JMH JSON file.")
  private List<Path> inputs;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description =
          "Where the report goes. An earlier report there is replaced, and other files stay.")
  private Path out;

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description =
          "What ratios are taken against: a contender, a benchmark method, or PARAM=VALUE."
              + " Default: a run's own baseline, and none for a JMH file.")
  private @Nullable String baseline;

  @Override
  public Integer call() throws IOException {
    List<Results> results = new ArrayList<>();
    for (Path input : inputs) {
      results.add(Results.read(input));
    }
    try {
      write(results, Optional.ofNullable(baseline), out, out());
    } catch (UnknownBaselineException e) {
      throw badInput(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return Errors.stopped(e, ExitCode.SOFTWARE, err());
    }
    return ExitCode.OK;
  }

  /** Writes a report, and says where it is. */
  static void write(List<Results> results, Optional<String> baseline, Path folder, PrintWriter out)
      throws IOException {
    out.println("Report: " + Report.write(results, baseline, folder).toAbsolutePath().normalize());
  }
}
