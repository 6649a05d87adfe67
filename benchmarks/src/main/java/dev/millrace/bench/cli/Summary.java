package dev.millrace.bench.cli;

import dev.millrace.bench.report.ComparisonTable;
import dev.millrace.bench.report.RatioTable;
import dev.millrace.bench.result.Gate;
import dev.millrace.bench.result.OtherBuild;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Side;
import dev.millrace.bench.sampling.PrecisionReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.ExitCode;

/** Prints the end of a run: its table, its folder, its failures and its report. */
final class Summary {
  private Summary() {}

  /** Prints the summary and returns the exit code. */
  static int print(List<Side> sides, boolean allowMissing, PrintWriter out, PrintWriter err)
      throws IOException {
    if (sides.size() > 1) {
      record(allowMissing, sides.get(0).folder());
    }
    List<Results> results = new ArrayList<>();
    List<Failure> failures = new ArrayList<>();
    for (Side side : sides) {
      results.add(Results.read(side.folder().path()));
      failures.addAll(side.folder().description().failures());
    }
    out.println();
    int code = printFigures(results, allowMissing, out, err);
    PrecisionReport.lines(results).forEach(out::println);
    out.println("Saved in " + results.get(0).source().toAbsolutePath());
    failures.forEach(failure -> err.println("FAILED: " + failure.describe()));
    ReportCommand.write(results.subList(0, 1), Optional.empty(), results.get(0).source(), out);
    return failures.isEmpty() ? code : ExitCode.SOFTWARE;
  }

  /** A later report must reach the same verdict. A resumed run may have dropped the option. */
  private static void record(boolean allowMissing, RunFolder folder) throws IOException {
    Path file = OtherBuild.allowMissingFile(folder);
    Files.deleteIfExists(file);
    if (allowMissing) {
      Files.createFile(file);
    }
  }

  private static int printFigures(
      List<Results> results, boolean allowMissing, PrintWriter out, PrintWriter err) {
    Results own = results.get(0);
    RunDescription run = own.run().orElseThrow();
    if (results.size() > 1) {
      out.println("Old is the other build, and new is this one.");
      Gate gate = Gate.ofRun(own, new OtherBuild(results.get(1), allowMissing));
      ComparisonTable.print(gate, out, err);
      return gate.outcome().exitCode();
    }
    if (run.selection().preset().measures()) {
      RatioTable.lines(own).forEach(out::println);
    } else if (run.failures().isEmpty()) {
      out.println("Every benchmark ran. The smoke preset gives no figures.");
    }
    return ExitCode.OK;
  }
}
