package dev.millrace.bench.cli;

import dev.millrace.bench.report.RatioTable;
import dev.millrace.bench.result.RunResults;
import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.Plan;
import dev.millrace.bench.run.RunFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.ExitCode;

/** What a run ends with: its table, where it is saved, and what failed. */
final class Summary {
  private Summary() {}

  /** Prints the summary and returns the exit code. */
  static int print(Plan plan, RunFolder folder, PrintWriter out, PrintWriter err)
      throws IOException {
    RunResults results = RunResults.read(folder);
    List<Failure> failures = results.description().failures();
    out.println();
    if (plan.preset().measures()) {
      RatioTable.lines(results).forEach(out::println);
    } else if (failures.isEmpty()) {
      out.println("Every benchmark ran. The " + plan.preset() + " preset gives no figures.");
    }
    out.println("Saved in " + folder.path().toAbsolutePath());
    failures.forEach(failure -> err.println(describe(failure)));
    return failures.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  static String describe(Failure failure) {
    return "FAILED: "
        + failure.caseId()
        + " on "
        + failure.contender()
        + ", round "
        + failure.round()
        + ": "
        + failure.reason();
  }
}
